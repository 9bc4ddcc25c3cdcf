<?xml version="1.0" encoding="UTF-8"?>
<!-- The land of the world map. It is all shapes, so it is sharp at any zoom. -->
<Layout version="1">
  <Component name="Region" region="" from="" to="">
    <Shape hit="shape" background="linear-gradient(160deg, {from}, {to})" border="2 #26344a90" stroke-join="round" tint="#e0e0e0"
           transition="tint 120ms" on-click="self:emit('choose', { region = region })">
      <When state="hover" tint="white"/>
      <When if="{atlas.region == region}" tint="white" border="4 #ffe9a8" z="1"/>
    </Shape>
  </Component>

  <Component name="Mountain" rock="#56688c" cap="#f2f6ff">
    <Shape path="M0 52 L26 4 Q30 -2 34 4 L45 24 L52 16 L74 52 Z" pivot="bottom" background="{rock}">
      <Shape path="M30 1 L34 4 L45 24 L52 16 L74 52 L40 52 L33 28 Z" background="#10182c40"/>
      <Shape path="M17 20 L26 4 Q30 -2 34 4 L43 20 L36 16 L30 23 L25 16 Z" background="{cap}"/>
    </Shape>
  </Component>

  <Component name="Woods" leaves="#3f8a58">
    <Shape path="M12 22 H16 V34 H12 Z M33 26 H37 V38 H33 Z" pivot="bottom" background="#5a4034">
      <Shape form="ellipse" size="28 26" background="{leaves}" border="1.5 #10182c40"/>
      <Shape form="ellipse" pos="23 9" size="24 22" background="{leaves}" border="1.5 #10182c40"/>
    </Shape>
  </Component>

  <Component name="Pines">
    <Shape path="M11 0 L19 16 H15 L22 30 H0 L7 16 H3 Z M32 9 L39 23 H36 L42 36 H22 L28 23 H25 Z" pivot="bottom" background="#1f5f4c"/>
  </Component>

  <Component name="Wave">
    <Shape path="M0 6 Q7 0 14 6 T28 6 T42 6" border="2 #7fb4dc50" stroke-cap="round"/>
  </Component>

  <Component name="Land">
    <Panel size="1400 860" background="radial-gradient(#2a5c88, #122a4c)">
      <Shape hit="none" border="34 #6fb4d830" stroke-join="round"
             path="M400 170 Q447 143 458 119 Q470 95 499 103 Q529 112 559 108 Q590 105 610 88 Q630 71 655 63 Q680 55 708 68
                   Q737 81 768 80 Q800 80 827 88 Q854 97 900 130 Q946 159 973 164 Q1000 170 1025 155 Q1051 140 1080 137
                   Q1110 135 1136 158 Q1162 182 1196 191 Q1230 200 1233 226 Q1236 252 1225 276 Q1215 300 1239 316
                   Q1264 333 1282 356 Q1300 380 1300 405 Q1300 430 1270 470 Q1255 523 1235 541 Q1215 560 1218 587
                   Q1221 614 1235 637 Q1250 660 1226 687 Q1203 715 1171 732 Q1140 750 1114 735 Q1089 720 1059 717
                   Q1030 715 1014 738 Q998 762 974 776 Q950 790 926 777 Q903 764 850 760 Q811 793 785 796 Q760 800 733 780
                   Q706 761 673 755 Q640 750 610 758 Q581 767 555 783 Q530 800 496 799 Q463 799 431 787 Q400 775 379 747
                   Q358 719 300 680 Q240 675 215 657 Q190 640 175 617 Q160 594 155 567 Q150 540 158 516 Q167 493 186 476
                   Q205 460 188 433 Q171 407 145 388 Q120 370 123 340 Q126 310 143 285 Q160 260 193 259 Q227 259 258 247
                   Q290 235 320 223 Q351 212 400 170 Z"/>

      <Panel hit="children">
        <Region id="peak" region="peak" from="#a9b8cf" to="#6f84a8"
                path="M400 170 Q447 143 458 119 Q470 95 499 103 Q529 112 559 108 Q590 105 610 88 Q630 71 655 63 Q680 55 708 68
                      Q737 81 768 80 Q800 80 827 88 Q854 97 900 130 Q909 180 907 205 Q905 230 888 250 Q872 270 860 320
                      Q799 330 769 322 Q740 315 711 305 Q682 295 651 292 Q620 290 597 306 Q575 322 520 330 Q485 289 462 274
                      Q440 260 425 240 Q410 220 400 170 Z"/>
        <Region id="ember" region="ember" from="#e0a868" to="#b9683f"
                path="M900 130 Q946 159 973 164 Q1000 170 1025 155 Q1051 140 1080 137 Q1110 135 1136 158 Q1162 182 1196 191
                      Q1230 200 1233 226 Q1236 252 1225 276 Q1215 300 1239 316 Q1264 333 1282 356 Q1300 380 1300 405
                      Q1300 430 1270 470 Q1208 471 1179 460 Q1150 450 1119 468 Q1089 486 1054 495 Q1020 505 988 515
                      Q956 525 890 520 Q905 466 905 438 Q905 410 897 386 Q889 362 860 320 Q872 270 888 250 Q905 230 907 205
                      Q909 180 900 130 Z"/>
        <Region id="pines" region="pines" from="#6fb583" to="#2f7d62"
                path="M1270 470 Q1255 523 1235 541 Q1215 560 1218 587 Q1221 614 1235 637 Q1250 660 1226 687 Q1203 715 1171 732
                      Q1140 750 1114 735 Q1089 720 1059 717 Q1030 715 1014 738 Q998 762 974 776 Q950 790 926 777 Q903 764 850 760
                      Q817 719 808 694 Q800 670 782 650 Q765 630 720 600 Q764 576 789 575 Q815 575 832 558 Q849 542 890 520
                      Q956 525 988 515 Q1020 505 1054 495 Q1089 486 1119 468 Q1150 450 1179 460 Q1208 471 1270 470 Z"/>
        <Region id="grove" region="grove" from="#f0c0b4" to="#d58a98"
                path="M850 760 Q811 793 785 796 Q760 800 733 780 Q706 761 673 755 Q640 750 610 758 Q581 767 555 783
                      Q530 800 496 799 Q463 799 431 787 Q400 775 379 747 Q358 719 300 680 Q350 644 365 617 Q380 590 405 571
                      Q431 553 490 530 Q541 565 570 575 Q600 585 630 585 Q661 586 720 600 Q765 630 782 650 Q800 670 808 694
                      Q817 719 850 760 Z"/>
        <Region id="lake" region="lake" from="#86c2b0" to="#4a918f"
                path="M300 680 Q240 675 215 657 Q190 640 175 617 Q160 594 155 567 Q150 540 158 516 Q167 493 186 476
                      Q205 460 188 433 Q171 407 145 388 Q120 370 123 340 Q126 310 143 285 Q160 260 193 259 Q227 259 258 247
                      Q290 235 320 223 Q351 212 400 170 Q410 220 425 240 Q440 260 462 274 Q485 289 520 330 Q503 384 486 407
                      Q470 430 472 455 Q474 481 490 530 Q431 553 405 571 Q380 590 365 617 Q350 644 300 680 Z"/>
        <Region id="gate" region="gate" from="#c3dc8c" to="#7fb565"
                path="M520 330 Q575 322 597 306 Q620 290 651 292 Q682 295 711 305 Q740 315 769 322 Q799 330 860 320
                      Q889 362 897 386 Q905 410 905 438 Q905 466 890 520 Q849 542 832 558 Q815 575 789 575 Q764 576 720 600
                      Q661 586 630 585 Q600 585 570 575 Q541 565 490 530 Q474 481 472 455 Q470 430 486 407 Q503 384 520 330 Z"/>
      </Panel>

      <Panel hit="none">
        <Shape path="M640 190 Q560 220 520 280 T440 350 T360 380" border="7 #4f9fd8" stroke-cap="round"/>
        <Shape path="M330 450 Q350 520 295 565 Q245 600 232 668" border="7 #4f9fd8" stroke-cap="round"/>
        <Shape path="M240 400 Q235 345 300 345 Q345 320 380 360 Q415 400 375 440 Q345 480 295 455 Q245 450 240 400 Z"
               background="linear-gradient(160deg, #8fd4ff, #3f86cc)" border="3 #d8f0ff90"/>
        <Shape path="M690 440 Q660 320 700 210 M690 440 Q560 480 420 430 M690 440 Q900 430 1080 310 M690 440 Q640 560 560 670
                     M690 440 Q860 520 1050 610"
               border="3.5 #5a4034c0" dash="2 9" stroke-cap="round"/>
        <Mountain pos="630 165"/><Mountain pos="770 160"/><Mountain pos="520 190"/><Mountain pos="575 205"/>
        <Mountain pos="825 195"/><Mountain pos="830 275"/>
        <Mountain pos="1150 225" rock="#8a4630" cap="#ffb040"/><Mountain pos="1010 260" rock="#8a4630" cap="#ffb040"/>
        <Mountain pos="1160 330" rock="#8a4630" cap="#ffb040"/><Mountain pos="1210 400" rock="#8a4630" cap="#ffb040"/>
        <Woods pos="570 400"/><Woods pos="800 385"/><Woods pos="790 545"/><Woods pos="570 545"/>
        <Woods pos="250 305"/><Woods pos="370 285"/><Woods pos="220 560"/><Woods pos="370 580"/>
        <Woods pos="450 640" leaves="#f58fb0"/><Woods pos="400 720" leaves="#f58fb0"/><Woods pos="440 760" leaves="#f58fb0"/>
        <Woods pos="660 660" leaves="#f58fb0"/><Woods pos="700 725" leaves="#f58fb0"/><Woods pos="770 750" leaves="#f58fb0"/>
        <Pines pos="930 600"/><Pines pos="880 650"/><Pines pos="930 730"/><Pines pos="1130 520"/>
        <Pines pos="1175 560"/><Pines pos="1170 660"/><Pines pos="1120 705"/><Pines pos="1050 545"/>
        <Wave pos="90 120"/><Wave pos="230 90"/><Wave pos="60 470"/><Wave pos="110 740"/>
        <Wave pos="250 790"/><Wave pos="1040 60"/><Wave pos="1260 110"/><Wave pos="1310 560"/>
        <Wave pos="1240 780"/><Wave pos="640 820"/>
      </Panel>
      <Children/>
    </Panel>
  </Component>
</Layout>
