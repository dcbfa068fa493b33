"""Edit, fight and export Skyline machines and Eclipse Phase flexbots."""

__version__ = "1.0.0"
