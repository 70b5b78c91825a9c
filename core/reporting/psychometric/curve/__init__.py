"""Tables and sentences about single curves."""
