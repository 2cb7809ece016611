"""From a post's lines to claims, each with the words it came from. Knows no game and no platform."""
