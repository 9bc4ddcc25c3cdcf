<Layout version="1">
  <Panel background="{palette.window}">
    <Button id="bag" text="Bag" pos="200 140" tooltip="All that you carry" draggable="true"/>
    <TutorialMask for="bag"><Label to="bag" side="top" pivot="bottom" pos="0 -24" text="Open your bag"/></TutorialMask>
  </Panel>
</Layout>
