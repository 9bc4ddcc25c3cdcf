<Layout version="1">
  <Panel background="{palette.window}" padding="12" layout="column" gap="14" size="100% 100%">
    <Panel layout="row" gap="14" align="center">
      <Shape path="M40 76 C-30 26 16 -18 40 16 C64 -18 110 26 40 76 Z" background="linear-gradient(tomato, crimson)"/>
      <Shape points="40,0 64,76 0,28 80,28 16,76" fill-rule="evenodd" background="gold" border="2 peru" stroke-join="round"/>
      <Shape form="ellipse" size="76 76" border="10 red" stroke-fill="conic-gradient(teal, gold)" stroke-cap="round" stroke-end="0.7"/>
      <Shape size="76 76" radius="14" border="2 gray" dash="8 5" rotate="10" pivot="center" background="#4682b480"/>
      <Shape points="20,0 40,12 40,34 20,46 0,34 0,12" view-box="40 46" size="66 76" background="gem.png" border="1 gray"/>
    </Panel>
    <Panel height="96">
      <Line from="a" to="b" from-side="right" to-side="left" route="curve" border="3 goldenrod"/>
      <Line from="b" to="c" from-side="right" to-side="left" route="elbow" arrow="end"/>
      <Line from="a" to="c" bend="14" clearance="34" dash="0 8" stroke-cap="round" border="3 steelblue"/>
      <Button id="a" text="你" pos="10 6"/><Button id="b" text="好" pos="190 60"/><Button id="c" text="你" pos="380 16"/>
    </Panel>
    <Panel layout="row" gap="14">
      <Canvas id="drawing" size="260 96"/>
      <Particles size="160 96" emitter="ring" rate="120" speed="0 10" particle-size="6 14" colors="gold tomato steelblue"/>
    </Panel>
  </Panel>
</Layout>
