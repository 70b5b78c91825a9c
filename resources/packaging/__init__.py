"""Scripts that freeze and archive the standalone build. They are excluded from the wheel."""
