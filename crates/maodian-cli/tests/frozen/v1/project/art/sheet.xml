<TextureAtlas imagePath="sheet.png"><SubTexture name="frame" x="4" y="4" width="8" height="8"/></TextureAtlas>
