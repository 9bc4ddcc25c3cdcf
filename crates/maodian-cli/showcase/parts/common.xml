<?xml version="1.0" encoding="UTF-8"?>
<!-- What all screens share. -->
<Layout version="1">
  <Palette name="dark" heading="#f2d088" gold="#f2d088" cream="#f3ead7" glass="#0c1424b8"/>
  <Palette name="light" heading="#8a5f14"/>

  <Style name="heading" bold="true" color="{palette.heading}"/>
  <Style name="note" font-size="13" color="{palette.text_muted}"/>
  <Style name="over-world" bold="true" outline="1.5 #10182c" wrap="false"/>
  <Style name="well" background="{palette.sunken}" border="1 {palette.border}" radius="8"/>

  <Component name="Rule"><Image src="/art/frames/rule.webp" height="12" mode="contain"/></Component>

  <Component name="Portrait" face="hero">
    <Panel size="84 84">
      <Image src="/art/faces/{face}.webp" side="center" size="80% 80%" radius="50%"/>
      <Image src="/art/frames/ring.webp" size="100% 100%"/>
      <Children/>
    </Panel>
  </Component>

  <Component name="Window" title="">
    <Dialog title="{title}" to="safe" side="center" padding="22 2 22 22" filter="smooth" sound-show="open" sound-hide="close">
      <Timeline autoplay="true" end="revert" easing="out-cubic">
        <Track property="opacity" from="0" duration="160ms"/>
        <Track property="translate" from="0 14" duration="160ms"/>
      </Timeline>
      <Timeline play-on="hide" easing="in-cubic">
        <Track property="opacity" to="0" duration="100ms"/>
        <Track property="translate" to="0 8" duration="100ms"/>
      </Timeline>
      <Children/>
    </Dialog>
  </Component>
</Layout>
