"""Tables and sentences about a group of participants."""
