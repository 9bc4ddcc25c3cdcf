<Layout version="1">
  <Component name="Border" caption="">
    <Panel width="0" grow="1" layout="column" gap="4">
      <Label text="{caption}" style="muted" font-size="12"/>
      <Children/>
    </Panel>
  </Component>
  <Style for="Spinner" size="auto 26" radius="5" background="{palette.field}" border="none">
    <Part name="less" width="22" padding="5"/>
    <Part name="more" width="22" padding="5"/>
    <Part name="field" padding="0"/>
  </Style>
  <Panel>
    <Label style="hint" text="@slices-empty" visible="{slices == nil}"/>
    <Panel visible="{slices ~= nil}">
      <Panel style="bar" height="32" padding="12 0"><Label text="{slices.name}" style="cut" color="{palette.text_muted}"/></Panel>
      <Panel dock="bottom" height="38%" background="{palette.desk}" clip="true">
        <Image src="{slices.image}" slice="{slices.slice}" left="16" top="16" right="62%" bottom="-16"/>
        <Image src="{slices.image}" slice="{slices.slice}" left="62%+12" top="16" right="-16" height="48"/>
        <Image src="{slices.image}" slice="{slices.slice}" left="62%+12" top="76" width="56" bottom="-16"/>
      </Panel>
      <Panel dock="bottom" layout="row" gap="6" padding="12 8 12 12">
        <Border caption="@side-left"><Spinner id="slice_left" max="9999" value="{slices.left}"/></Border>
        <Border caption="@side-top"><Spinner id="slice_top" max="9999" value="{slices.top}"/></Border>
        <Border caption="@side-right"><Spinner id="slice_right" max="9999" value="{slices.right}"/></Border>
        <Border caption="@side-bottom"><Spinner id="slice_bottom" max="9999" value="{slices.bottom}"/></Border>
      </Panel>
      <Panel dock="fill" background="{palette.desk}" clip="true">
        <Image id="slice_image" src="{slices.image}" slice="0" filter="pixel" background="#ffffff10"/>
        <Sketch id="slicer" font-size="11"/>
      </Panel>
    </Panel>
  </Panel>
</Layout>
