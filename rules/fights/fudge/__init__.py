"""5dF attacks, defences and wounds, from Another Exalted by Gayo."""
