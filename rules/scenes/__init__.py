"""Who is in which scene, and the Aspects that last for one."""
