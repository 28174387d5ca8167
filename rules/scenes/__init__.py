"""Who is in which scene, the Aspects that last for one, and compels."""
