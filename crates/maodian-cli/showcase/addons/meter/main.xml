<?xml version="1.0" encoding="UTF-8"?>
<!-- A damage meter, as a player might write one. screens/play.xml opens it in a sandbox, and lists all that it may use. -->
<Layout version="1">
  <Style name="tool" for="Button" height="28" padding="12 0" font-size="13"/>

  <Dialog id="meter" title="@meter" closable="false" remember="window" to="safe" side="right" pos="-12 46" width="250"
          layout="column" gap="6" padding="12 0 12 12" filter="smooth"
          background="#0c1424e0" border="1 #e2b76260" radius="10" shadow="none">
    <Part name="title-bar" height="34" padding="12 4 12 0"/>
    <Part name="title" font-size="14" text-align="start" letter-spacing="0"/>

    <Label text="@meter-empty" visible="{total == 0}" font-size="13" color="{palette.text_muted}"/>
    <Repeat id="sources" items="{sources}" key="kind" gap="4">
      <Panel height="26" layout="row" align="center" gap="6" padding="0 0 8 0" radius="5" background="#ffffff10" font-size="13">
        <Image left="0" right="0" top="0" bottom="0" radius="5" background="{item.color}58" fill="{item.amount / sources[1].amount}"
               transition="fill 0.2s"/>
        <Image src="/art/skills/{item.kind}.webp" size="26 26" radius="5"/>
        <Label text="{msg('skill-name', item)}" width="0" grow="1" wrap="false" overflow="ellipsis"/>
        <Label text="{thousands(item.amount)}" bold="true"/>
      </Panel>
    </Repeat>

    <Panel layout="row" align="center" gap="6">
      <Label id="meter_total" text="{thousands(total)}" width="0" grow="1" bold="true" color="{palette.heading}"/>
      <Button id="meter_report" text="@meter-share" style="tool" on-click="ui.post('meter-report', ui.data.total)"/>
      <Button id="meter_reset" text="@meter-reset" style="tool" on-click="reset()"/>
    </Panel>
  </Dialog>

  <Script src="meter.lua"/>
</Layout>
