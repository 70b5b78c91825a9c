"""Each feature's contribution to the exports: one module per feature, listed in `exporter`."""
