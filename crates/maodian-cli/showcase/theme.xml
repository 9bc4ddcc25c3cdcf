<?xml version="1.0" encoding="UTF-8"?>
<!-- The game's skin for the built-in widgets. The gallery swaps it for the default themes. -->
<Layout version="1">
  <Palette window="#0c1322" surface="#16213a" raised="#273652" popup="#1a2740" hover="#34466a" pressed="#1e2b44"
           sunken="#0b111f" border="#2f3f5e" border-strong="#4e6188"
           text="#f3ead7" text-muted="#a3aec4" text-disabled="#66728c"
           accent="#dcae58" accent-hover="#efc572" accent-pressed="#bf9040" accent-soft="#dcae5830" on-accent="#2e1c08"
           selection="#dcae5850" link="#8fe3ff" heading="#f2d088"/>

  <Style for="Dialog" background="art/frames/window.webp" slice="28" border="none" radius="0" shadow="0 10 32 #000a">
    <Part name="title-bar" height="54" padding="48 6 16 0"/>
    <Part name="title" font-size="20" text-align="center" letter-spacing="1" color="{palette.heading}"/>
    <Part name="grip" pos="-8 -8"/>
  </Style>

  <Style for="Button" transition="100ms" sound-click="click"/>

  <Style name="primary" for="Button" background="art/frames/button.webp" slice="16 0" radius="0" padding="24 6" bold="true"
         color="{palette.on_accent}" tint="#ececec">
    <When state="hover" background="art/frames/button.webp" tint="white"/>
    <When state="pressed" background="art/frames/button.webp" tint="#c8c8c8"/>
  </Style>

  <Style for="Slider">
    <Part name="fill" background="linear-gradient(90deg, #a97b34, #f2d088)"/>
    <Part name="thumb" background="#fff0bd" border="2 #a97b34"/>
    <When state="focus-visible"><Part name="thumb" ring="3 {palette.link}"/></When>
  </Style>

  <Style for="Tooltip">
    <When state="!bare" background="#0e1626f4" border="1 #a98748"/>
  </Style>
</Layout>
