"""An audit as staff have decided on it. Pure: no clock, network or database."""
