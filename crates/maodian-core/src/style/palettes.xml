<Layout>
  <Palette name="dark"
           window="#14171d" surface="#1d2129" raised="#2b313c" popup="#252a34" hover="#363d4b" pressed="#232832" sunken="#12151a"
           border="#363d4a" border-strong="#566074"
           text="#eef1f6" text-muted="#a0a9b9" text-disabled="#667083"
           accent="#3d74e8" accent-hover="#5286f2" accent-pressed="#3162c9" accent-soft="#3d74e838" on-accent="#ffffff"
           selection="#4d86ff66" link="#82b1ff" danger="#e5534f" success="#43b977" warning="#eeb040"
           shadow="#00000073"/>
  <Palette name="light"
           window="#f3f5f9" surface="#ffffff" raised="#e7ebf2" popup="#ffffff" hover="#dde3ed" pressed="#d0d7e4" sunken="#fbfcfe"
           border="#d2d8e2" border-strong="#9ea8b9"
           text="#1b2029" text-muted="#5b6577" text-disabled="#a0a8b6"
           accent="#2c64dc" accent-hover="#3f75e8" accent-pressed="#2352b8" accent-soft="#2c64dc22" on-accent="#ffffff"
           selection="#2c64dc45" link="#1f58cf" danger="#cf3732" success="#1e8a4e" warning="#a86c06"
           shadow="#1b202933"/>
  <Style for="Screen" color="{palette.text}"/>
</Layout>
