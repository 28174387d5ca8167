"""Earlier formats. Nothing outside this folder knows what they were."""
