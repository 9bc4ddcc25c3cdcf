<Layout>
  <Style name="toast" padding="16 10" max-size="480 auto" radius="8" hit="none" background="{palette.popup}"
         border="1 {palette.border_strong}"/>
</Layout>
