"""Charms, and whatever else is bought for a roll: reading, writing down, pricing, using and ending."""
