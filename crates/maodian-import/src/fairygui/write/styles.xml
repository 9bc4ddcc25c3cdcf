<Layout version="1">
  <!-- FairyGUI's defaults for text. -->
  <Style name="text" for="Label RichText" padding="2" font-size="12" color="black" line-height="1.25" line-spacing="2"/>
  <Style name="text" for="Label" vertical-align="top"/>
  <Style name="text" for="RichText" scroll-axes="none" scroll-bars="never" link-color="#3a67cc"/>
  <Style name="field" for="Edit" style="bare" padding="2" font-size="12" color="black" line-spacing="2" scroll-bars="never"/>

  <!-- These take the standard look off the built-in widgets, which the components draw with their own children. -->
  <Style name="bare" background="none" border="none" ring="none" radius="0" padding="0" tint="white" opacity="1"/>
  <Style name="bare" for="Button"><When state="focus-visible" ring="2 {palette.link}"/></Style>
  <Style name="progress" for="Progress" style="bare">
    <Part name="fill" visible="false"/>
  </Style>
  <Style name="slider" for="Slider" style="bare">
    <Part name="track" size="100% 100%" background="none"/>
    <Part name="fill" visible="false"/>
    <Part name="thumb" visible="false"/>
    <When state="focus-visible" ring="2 {palette.link}"/>
  </Style>
  <Style name="dropdown" for="Dropdown" style="bare" layout="none">
    <Part name="icon" opacity="0"/>
    <Part name="label" opacity="0"/>
    <Part name="arrow" visible="false"/>
    <When state="focus-visible" ring="2 {palette.link}"/>
  </Style>
  <Style name="list" for="List Tree">
    <Part name="row" background="none" radius="0"/>
  </Style>
</Layout>
