"""Tables and sentences about a study."""
