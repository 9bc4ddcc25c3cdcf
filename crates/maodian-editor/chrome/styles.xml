<Layout version="1">
  <Panel>
    <Panel style="bar" gap="6" height="42">
      <Button id="new_style" tag="new-style" style="small" text="@cmd-new-style"/>
      <Button id="edit_theme" tag="edit-theme" style="small" text="@cmd-edit-theme"/>
      <Label text="@styles-hint" style="cut" font-size="12" text-align="end" color="{palette.text_muted}"/>
    </Panel>
    <ScrollView id="gallery_view" dock="fill" scroll-axes="vertical" background="{palette.desk}">
      <Sketch id="gallery" size="100% 100" cursor="hand"/>
    </ScrollView>
  </Panel>
</Layout>
