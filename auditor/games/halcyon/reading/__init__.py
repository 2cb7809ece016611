"""From a post's phrases to the blows, Counters and HP that it reports. Judges nothing."""
