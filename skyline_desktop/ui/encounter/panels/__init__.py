"""The tabs beside the diagram."""
