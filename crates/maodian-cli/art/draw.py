"""Draws the showcase's art into ../showcase/art: `pip install -r requirements.txt`, then `python draw.py`."""

import figures
import frames
import icons
import scenery

if __name__ == "__main__":
    for module in (frames, icons, figures, scenery):
        module.draw()
