<Layout>
  <Style for="Splitter" width="1" z="1" cursor="resize-ew">
    <Part name="line" side="center" size="100% 100%" background="{palette.border}"/>
    <Part name="handle" side="center" size="100%+8 100%" hit="self"/>
    <When state="horizontal" size="auto 1" cursor="resize-ns">
      <Part name="handle" size="100% 100%+8"/>
    </When>
    <When state="hover"><Part name="line" background="{palette.accent}" ring="1 {palette.accent_soft}"/></When>
    <When state="pressed"><Part name="line" background="{palette.accent}" ring="1 {palette.accent}"/></When>
    <When state="focus-visible"><Part name="line" background="{palette.accent}" ring="1 {palette.accent}"/></When>
  </Style>
</Layout>
