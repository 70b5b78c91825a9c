"""Files that ship with Kakushin: the icon, translations and example projects."""

from pathlib import Path

RESOURCES_DIRECTORY = Path(__file__).parent
TRANSLATION_CONTEXT = "Kakushin"
"""The Qt translation context of all translated text."""
