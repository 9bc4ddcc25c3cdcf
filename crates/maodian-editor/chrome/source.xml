<Layout version="1">
  <Panel><Edit id="source" style="code" dock="fill"/></Panel>
</Layout>
