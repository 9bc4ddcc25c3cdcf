<Layout version="1">
  <Image pos="20 20" size="80 80" src="host:art/flag.dots"/>
  <Image pos="120 20" size="80 80" src="host:gem"/>
  <Button pos="220 20" size="140 80" background="host:frame" text="Swap the gem" on-click="ui.send('swap')"/>
</Layout>
