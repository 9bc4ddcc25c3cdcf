<Layout version="1">
  <Style name="danger" background="#a33"><When state="hover" background="#c44"/></Style>
  <Component name="Slot" icon="" count="0">
    <Button size="40 40">
      <Image src="{icon}" side="center"/>
      <Label id="count" text="{count}" visible="{count > 1}" side="bottom-right"/>
      <When state="locked" opacity="0.5"/>
      <Children/>
    </Button>
  </Component>
</Layout>
