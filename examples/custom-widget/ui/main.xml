<Layout version="1">
  <Panel id="card" side="center" layout="column" gap="12" padding="24" align="center" radius="12"
         background="{palette.surface}">
    <Label id="caption" text="Swordsmanship, rank {rank}"/>
    <Pips id="sword" value="{rank}"/>
    <Label text="Combo"/>
    <Button id="reset" text="Reset" on-click="ui.find('sword'):reset() combo:reset()"/>
  </Panel>
  <Script>
    ui.data.rank = 2
    combo = ui.find("card"):insert(ui.create("Pips", { id = "combo", count = 3, lit = "tomato" }), 4)
    combo:on("change", function(_, event) ui.send("combo", event.value) end)
  </Script>
</Layout>
