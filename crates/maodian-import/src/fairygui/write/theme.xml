<Layout version="1">
  <!-- As in FairyGUI, places are not rounded to pixels. Remove this for sharper edges when the screen is scaled. -->
  <Style for="Screen" snap="none"/>
</Layout>
