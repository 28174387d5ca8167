"""Prowess: movement, falls, breath, endurance and hardship. From the XerExaltedLite wiki."""
