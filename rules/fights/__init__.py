"""The order of a fight, which every kind shares. Each kind's exchange of blows has a folder of its own."""
