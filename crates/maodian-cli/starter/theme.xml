<?xml version="1.0" encoding="UTF-8"?>
<!-- Colours and styles for every layout. Try base="light". -->
<Layout version="1">
  <Palette base="dark" accent="#f0a63c" accent-hover="#ffbb58" accent-pressed="#d58e28" accent-soft="#f0a63c38" on-accent="#2a1804"
           surface="#1c2038" raised="#2d3354" popup="#262b48" hover="#3b426a" border="#3b426a"/>

  <Style for="Button" transition="120ms"/>

  <Style name="menu" size="260 50" radius="25" font-size="18" pivot="center">
    <When state="hover" scale="1.04"/>
  </Style>
</Layout>
