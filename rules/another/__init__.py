"""Another Exalted: 5dF checks, Aspects and fights. After Gayo."""
