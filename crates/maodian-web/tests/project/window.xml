<Layout version="1">
  <Label id="title" pos="200 0" text="{args.title}"/>
</Layout>
