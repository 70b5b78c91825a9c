"""Tables and sentences about retrieval decisions, screening and strategies."""
