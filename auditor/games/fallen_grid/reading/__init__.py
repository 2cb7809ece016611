"""What a Fallen Grid post says: its actions, dice, stats and abilities. Judges nothing."""
