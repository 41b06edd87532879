<?xml version='1.0' encoding='UTF-8'?>
<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#">
  <Description>
    <MeasurementUnit>pixel</MeasurementUnit>
    <sourceImageInformation>
      <fileName>0001.jpg</fileName>
    </sourceImageInformation>
    <Processing ID="processing">
      <processingSoftware>
        <softwareName>htrkit</softwareName>
      </processingSoftware>
    </Processing>
  </Description>
  <Layout>
    <Page ID="page" PHYSICAL_IMG_NR="1" WIDTH="840" HEIGHT="366">
      <PrintSpace HPOS="0" VPOS="0" WIDTH="840" HEIGHT="366">
        <TextBlock ID="r1" HPOS="68" VPOS="75" WIDTH="638" HEIGHT="225">
          <Shape>
            <Polygon POINTS="706 243 610 291 569 292 527 293 237 298 71 300 68 115 68 85 112 81 156 80 375 76 507 75 595 75 706 210"/>
          </Shape>
          <TextLine ID="l1" HPOS="68" VPOS="75" WIDTH="527" HEIGHT="40" BASELINE="73 106 159 104 504 97 590 96">
            <Shape>
              <Polygon POINTS="68 85 112 81 156 80 200 82 244 80 288 79 332 77 375 76 419 77 463 76 507 75 551 75 595 75 595 105 551 105 507 105 463 106 419 107 375 108 332 109 288 110 244 111 200 112 156 112 112 114 68 115"/>
            </Shape>
            <String ID="l1_w1" CONTENT="to" HPOS="72" VPOS="87" WIDTH="20" HEIGHT="20" WC="1.000">
              <Glyph CONTENT="t" HPOS="72" VPOS="87" WIDTH="13" HEIGHT="20" GC="1.000"/>
              <Glyph CONTENT="o" HPOS="84" VPOS="93" WIDTH="8" HEIGHT="14" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l1_w2" CONTENT="found," HPOS="105" VPOS="82" WIDTH="58" HEIGHT="27" WC="0.997">
              <Glyph CONTENT="f" HPOS="105" VPOS="82" WIDTH="13" HEIGHT="27" GC="1.000"/>
              <Glyph CONTENT="o" HPOS="116" VPOS="82" WIDTH="11" HEIGHT="23" GC="1.000"/>
              <Glyph CONTENT="u" HPOS="126" VPOS="92" WIDTH="13" HEIGHT="13" GC="1.000"/>
              <Glyph CONTENT="n" HPOS="138" VPOS="93" WIDTH="14" HEIGHT="12" GC="1.000"/>
              <Glyph CONTENT="d" HPOS="151" VPOS="85" WIDTH="11" HEIGHT="23" GC="1.000"/>
              <Glyph CONTENT="," HPOS="160" VPOS="85" WIDTH="3" HEIGHT="22" GC="0.999"/>
            </String>
            <SP/>
            <String ID="l1_w3" CONTENT="answered" HPOS="178" VPOS="83" WIDTH="92" HEIGHT="21" WC="1.000">
              <Glyph CONTENT="a" HPOS="178" VPOS="90" WIDTH="14" HEIGHT="14" GC="1.000"/>
              <Glyph CONTENT="n" HPOS="191" VPOS="92" WIDTH="13" HEIGHT="11" GC="1.000"/>
              <Glyph CONTENT="s" HPOS="203" VPOS="89" WIDTH="14" HEIGHT="14" GC="1.000"/>
              <Glyph CONTENT="w" HPOS="216" VPOS="92" WIDTH="14" HEIGHT="11" GC="1.000"/>
              <Glyph CONTENT="e" HPOS="229" VPOS="90" WIDTH="11" HEIGHT="14" GC="1.000"/>
              <Glyph CONTENT="r" HPOS="239" VPOS="90" WIDTH="11" HEIGHT="14" GC="1.000"/>
              <Glyph CONTENT="e" HPOS="248" VPOS="90" WIDTH="12" HEIGHT="12" GC="1.000"/>
              <Glyph CONTENT="d" HPOS="259" VPOS="83" WIDTH="11" HEIGHT="19" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l1_w4" CONTENT="so;" HPOS="283" VPOS="88" WIDTH="27" HEIGHT="17" WC="1.000">
              <Glyph CONTENT="s" HPOS="283" VPOS="88" WIDTH="9" HEIGHT="15" GC="1.000"/>
              <Glyph CONTENT="o" HPOS="291" VPOS="88" WIDTH="12" HEIGHT="17" GC="1.000"/>
              <Glyph CONTENT=";" HPOS="301" VPOS="90" WIDTH="9" HEIGHT="15" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l1_w5" CONTENT="market" HPOS="326" VPOS="77" WIDTH="70" HEIGHT="25" WC="1.000">
              <Glyph CONTENT="m" HPOS="326" VPOS="88" WIDTH="16" HEIGHT="13" GC="1.000"/>
              <Glyph CONTENT="a" HPOS="341" VPOS="86" WIDTH="14" HEIGHT="14" GC="1.000"/>
              <Glyph CONTENT="r" HPOS="355" VPOS="87" WIDTH="12" HEIGHT="13" GC="1.000"/>
              <Glyph CONTENT="k" HPOS="366" VPOS="77" WIDTH="10" HEIGHT="24" GC="1.000"/>
              <Glyph CONTENT="e" HPOS="375" VPOS="78" WIDTH="11" HEIGHT="24" GC="1.000"/>
              <Glyph CONTENT="t" HPOS="385" VPOS="81" WIDTH="11" HEIGHT="20" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l1_w6" CONTENT="198" HPOS="409" VPOS="81" WIDTH="39" HEIGHT="19" WC="0.998">
              <Glyph CONTENT="1" HPOS="409" VPOS="82" WIDTH="11" HEIGHT="18" GC="1.000"/>
              <Glyph CONTENT="9" HPOS="423" VPOS="81" WIDTH="13" HEIGHT="19" GC="0.999"/>
              <Glyph CONTENT="8" HPOS="435" VPOS="81" WIDTH="13" HEIGHT="19" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l1_w7" CONTENT="village" HPOS="460" VPOS="78" WIDTH="57" HEIGHT="26" WC="1.000">
              <Glyph CONTENT="v" HPOS="460" VPOS="87" WIDTH="5" HEIGHT="10" GC="1.000"/>
              <Glyph CONTENT="i" HPOS="464" VPOS="87" WIDTH="8" HEIGHT="10" GC="0.999"/>
              <Glyph CONTENT="l" HPOS="471" VPOS="79" WIDTH="9" HEIGHT="17" GC="1.000"/>
              <Glyph CONTENT="l" HPOS="479" VPOS="78" WIDTH="8" HEIGHT="20" GC="1.000"/>
              <Glyph CONTENT="a" HPOS="486" VPOS="79" WIDTH="9" HEIGHT="18" GC="1.000"/>
              <Glyph CONTENT="g" HPOS="494" VPOS="85" WIDTH="14" HEIGHT="19" GC="0.553"/>
              <Glyph CONTENT="e" HPOS="507" VPOS="85" WIDTH="10" HEIGHT="13" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l1_w8" CONTENT="expect" HPOS="530" VPOS="82" WIDTH="31" HEIGHT="21" WC="0.000">
              <Glyph CONTENT="e" HPOS="530" VPOS="84" WIDTH="5" HEIGHT="12" GC="0.994"/>
              <Glyph CONTENT="x" HPOS="534" VPOS="82" WIDTH="5" HEIGHT="14" GC="0.000"/>
              <Glyph CONTENT="p" HPOS="538" VPOS="84" WIDTH="6" HEIGHT="12" GC="0.000"/>
              <Glyph CONTENT="e" HPOS="543" VPOS="85" WIDTH="6" HEIGHT="18" GC="0.000"/>
              <Glyph CONTENT="c" HPOS="548" VPOS="84" WIDTH="5" HEIGHT="18" GC="0.000"/>
              <Glyph CONTENT="t" HPOS="552" VPOS="84" WIDTH="9" HEIGHT="10" GC="0.000"/>
            </String>
            <SP/>
            <String ID="l1_w9" CONTENT="indeed" HPOS="561" VPOS="78" WIDTH="30" HEIGHT="19" WC="0.000">
              <Glyph CONTENT="i" HPOS="561" VPOS="83" WIDTH="7" HEIGHT="14" GC="0.000"/>
              <Glyph CONTENT="n" HPOS="566" VPOS="82" WIDTH="6" HEIGHT="14" GC="0.000"/>
              <Glyph CONTENT="d" HPOS="571" VPOS="83" WIDTH="8" HEIGHT="13" GC="0.000"/>
              <Glyph CONTENT="e" HPOS="578" VPOS="78" WIDTH="11" HEIGHT="18" GC="0.000"/>
              <Glyph CONTENT="e" HPOS="587" VPOS="78" WIDTH="4" HEIGHT="7" GC="0.000"/>
              <Glyph CONTENT="d" HPOS="594" VPOS="73" WIDTH="7" HEIGHT="32" GC="0.000"/>
            </String>
          </TextLine>
          <TextLine ID="l2" HPOS="71" VPOS="120" WIDTH="521" HEIGHT="40" BASELINE="77 152 162 151 417 145 587 145">
            <Shape>
              <Polygon POINTS="71 130 115 129 158 129 201 128 245 127 288 126 332 121 375 120 418 124 462 122 505 122 548 123 592 123 592 153 548 153 505 153 462 154 418 157 375 158 332 156 288 157 245 158 201 159 158 160 115 160 71 160"/>
            </Shape>
            <String ID="l2_w1" CONTENT="a" HPOS="74" VPOS="137" WIDTH="13" HEIGHT="14" WC="0.999">
              <Glyph CONTENT="a" HPOS="74" VPOS="137" WIDTH="13" HEIGHT="14" GC="0.999"/>
            </String>
            <SP/>
            <String ID="l2_w2" CONTENT="as;" HPOS="97" VPOS="137" WIDTH="33" HEIGHT="17" WC="0.999">
              <Glyph CONTENT="a" HPOS="97" VPOS="138" WIDTH="14" HEIGHT="13" GC="1.000"/>
              <Glyph CONTENT="s" HPOS="112" VPOS="137" WIDTH="12" HEIGHT="17" GC="0.507"/>
              <Glyph CONTENT=";" HPOS="123" VPOS="139" WIDTH="7" HEIGHT="13" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l2_w3" CONTENT="71" HPOS="142" VPOS="130" WIDTH="24" HEIGHT="20" WC="0.997">
              <Glyph CONTENT="7" HPOS="142" VPOS="130" WIDTH="10" HEIGHT="20" GC="0.999"/>
              <Glyph CONTENT="1" HPOS="154" VPOS="131" WIDTH="12" HEIGHT="19" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l2_w4" CONTENT="Winter" HPOS="179" VPOS="130" WIDTH="71" HEIGHT="22" WC="0.977">
              <Glyph CONTENT="W" HPOS="179" VPOS="130" WIDTH="18" HEIGHT="22" GC="1.000"/>
              <Glyph CONTENT="i" HPOS="196" VPOS="130" WIDTH="13" HEIGHT="19" GC="0.997"/>
              <Glyph CONTENT="n" HPOS="208" VPOS="138" WIDTH="12" HEIGHT="12" GC="0.999"/>
              <Glyph CONTENT="t" HPOS="219" VPOS="133" WIDTH="11" HEIGHT="18" GC="1.000"/>
              <Glyph CONTENT="e" HPOS="229" VPOS="137" WIDTH="11" HEIGHT="14" GC="1.000"/>
              <Glyph CONTENT="r" HPOS="239" VPOS="138" WIDTH="11" HEIGHT="11" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l2_w5" CONTENT="year" HPOS="270" VPOS="136" WIDTH="42" HEIGHT="18" WC="1.000">
              <Glyph CONTENT="y" HPOS="270" VPOS="136" WIDTH="10" HEIGHT="18" GC="1.000"/>
              <Glyph CONTENT="e" HPOS="279" VPOS="136" WIDTH="12" HEIGHT="13" GC="0.755"/>
              <Glyph CONTENT="a" HPOS="290" VPOS="136" WIDTH="12" HEIGHT="13" GC="1.000"/>
              <Glyph CONTENT="r" HPOS="301" VPOS="136" WIDTH="11" HEIGHT="12" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l2_w6" CONTENT="County" HPOS="327" VPOS="125" WIDTH="67" HEIGHT="31" WC="0.991">
              <Glyph CONTENT="C" HPOS="327" VPOS="125" WIDTH="10" HEIGHT="24" GC="0.995"/>
              <Glyph CONTENT="o" HPOS="335" VPOS="125" WIDTH="14" HEIGHT="21" GC="1.000"/>
              <Glyph CONTENT="u" HPOS="350" VPOS="133" WIDTH="11" HEIGHT="14" GC="1.000"/>
              <Glyph CONTENT="n" HPOS="361" VPOS="134" WIDTH="11" HEIGHT="13" GC="1.000"/>
              <Glyph CONTENT="t" HPOS="371" VPOS="127" WIDTH="12" HEIGHT="20" GC="1.000"/>
              <Glyph CONTENT="y" HPOS="382" VPOS="133" WIDTH="12" HEIGHT="23" GC="0.939"/>
            </String>
            <SP/>
            <String ID="l2_w7" CONTENT="such" HPOS="408" VPOS="126" WIDTH="42" HEIGHT="21" WC="1.000">
              <Glyph CONTENT="s" HPOS="408" VPOS="132" WIDTH="9" HEIGHT="15" GC="1.000"/>
              <Glyph CONTENT="u" HPOS="416" VPOS="133" WIDTH="11" HEIGHT="13" GC="1.000"/>
              <Glyph CONTENT="c" HPOS="427" VPOS="133" WIDTH="10" HEIGHT="13" GC="0.986"/>
              <Glyph CONTENT="h" HPOS="438" VPOS="126" WIDTH="12" HEIGHT="19" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l2_w8" CONTENT="the" HPOS="465" VPOS="124" WIDTH="34" HEIGHT="22" WC="1.000">
              <Glyph CONTENT="t" HPOS="465" VPOS="127" WIDTH="11" HEIGHT="18" GC="1.000"/>
              <Glyph CONTENT="h" HPOS="477" VPOS="124" WIDTH="10" HEIGHT="22" GC="1.000"/>
              <Glyph CONTENT="e" HPOS="486" VPOS="133" WIDTH="13" HEIGHT="12" GC="0.999"/>
            </String>
            <SP/>
            <String ID="l2_w9" CONTENT="quarter" HPOS="514" VPOS="125" WIDTH="73" HEIGHT="26" WC="1.000">
              <Glyph CONTENT="q" HPOS="514" VPOS="131" WIDTH="10" HEIGHT="20" GC="1.000"/>
              <Glyph CONTENT="u" HPOS="523" VPOS="131" WIDTH="12" HEIGHT="13" GC="1.000"/>
              <Glyph CONTENT="a" HPOS="536" VPOS="131" WIDTH="10" HEIGHT="13" GC="1.000"/>
              <Glyph CONTENT="r" HPOS="545" VPOS="132" WIDTH="12" HEIGHT="12" GC="1.000"/>
              <Glyph CONTENT="t" HPOS="558" VPOS="126" WIDTH="9" HEIGHT="20" GC="1.000"/>
              <Glyph CONTENT="e" HPOS="566" VPOS="125" WIDTH="10" HEIGHT="19" GC="1.000"/>
              <Glyph CONTENT="r" HPOS="576" VPOS="131" WIDTH="11" HEIGHT="12" GC="1.000"/>
            </String>
          </TextLine>
          <TextLine ID="l3" HPOS="71" VPOS="165" WIDTH="558" HEIGHT="44" BASELINE="77 200 168 199 351 194 442 193 625 187">
            <Shape>
              <Polygon POINTS="71 178 114 177 157 176 200 175 243 175 286 173 329 172 372 171 415 172 458 171 500 168 543 166 586 165 629 166 629 196 586 199 543 201 500 202 458 201 415 202 372 202 329 203 286 204 243 205 200 207 157 209 114 209 71 209"/>
            </Shape>
            <String ID="l3_w1" CONTENT="Both" HPOS="75" VPOS="184" WIDTH="55" HEIGHT="23" WC="0.000">
              <Glyph CONTENT="B" HPOS="75" VPOS="187" WIDTH="28" HEIGHT="20" GC="0.000"/>
              <Glyph CONTENT="o" HPOS="102" VPOS="186" WIDTH="11" HEIGHT="14" GC="0.000"/>
              <Glyph CONTENT="t" HPOS="112" VPOS="184" WIDTH="10" HEIGHT="15" GC="0.000"/>
              <Glyph CONTENT="h" HPOS="121" VPOS="188" WIDTH="9" HEIGHT="12" GC="0.000"/>
            </String>
            <SP/>
            <String ID="l3_w2" CONTENT="by" HPOS="142" VPOS="178" WIDTH="22" HEIGHT="29" WC="1.000">
              <Glyph CONTENT="b" HPOS="142" VPOS="178" WIDTH="15" HEIGHT="29" GC="1.000"/>
              <Glyph CONTENT="y" HPOS="156" VPOS="187" WIDTH="8" HEIGHT="19" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l3_w3" CONTENT="left" HPOS="172" VPOS="177" WIDTH="34" HEIGHT="24" WC="1.000">
              <Glyph CONTENT="l" HPOS="172" VPOS="179" WIDTH="9" HEIGHT="20" GC="1.000"/>
              <Glyph CONTENT="e" HPOS="180" VPOS="179" WIDTH="9" HEIGHT="22" GC="1.000"/>
              <Glyph CONTENT="f" HPOS="188" VPOS="179" WIDTH="10" HEIGHT="22" GC="1.000"/>
              <Glyph CONTENT="t" HPOS="197" VPOS="177" WIDTH="9" HEIGHT="23" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l3_w4" CONTENT="garden;" HPOS="223" VPOS="177" WIDTH="74" HEIGHT="27" WC="1.000">
              <Glyph CONTENT="g" HPOS="223" VPOS="185" WIDTH="14" HEIGHT="19" GC="1.000"/>
              <Glyph CONTENT="a" HPOS="235" VPOS="185" WIDTH="13" HEIGHT="12" GC="1.000"/>
              <Glyph CONTENT="r" HPOS="247" VPOS="186" WIDTH="12" HEIGHT="11" GC="1.000"/>
              <Glyph CONTENT="d" HPOS="258" VPOS="177" WIDTH="13" HEIGHT="20" GC="1.000"/>
              <Glyph CONTENT="e" HPOS="270" VPOS="184" WIDTH="13" HEIGHT="13" GC="1.000"/>
              <Glyph CONTENT="n" HPOS="282" VPOS="186" WIDTH="12" HEIGHT="14" GC="1.000"/>
              <Glyph CONTENT=";" HPOS="293" VPOS="185" WIDTH="4" HEIGHT="13" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l3_w5" CONTENT="wheat" HPOS="307" VPOS="174" WIDTH="60" HEIGHT="21" WC="1.000">
              <Glyph CONTENT="w" HPOS="307" VPOS="182" WIDTH="14" HEIGHT="12" GC="0.968"/>
              <Glyph CONTENT="h" HPOS="321" VPOS="174" WIDTH="15" HEIGHT="20" GC="1.000"/>
              <Glyph CONTENT="e" HPOS="335" VPOS="180" WIDTH="11" HEIGHT="14" GC="1.000"/>
              <Glyph CONTENT="a" HPOS="345" VPOS="182" WIDTH="14" HEIGHT="13" GC="1.000"/>
              <Glyph CONTENT="t" HPOS="357" VPOS="175" WIDTH="10" HEIGHT="20" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l3_w6" CONTENT="1120" HPOS="382" VPOS="174" WIDTH="50" HEIGHT="21" WC="0.970">
              <Glyph CONTENT="1" HPOS="382" VPOS="175" WIDTH="11" HEIGHT="19" GC="1.000"/>
              <Glyph CONTENT="1" HPOS="395" VPOS="175" WIDTH="16" HEIGHT="20" GC="0.985"/>
              <Glyph CONTENT="2" HPOS="409" VPOS="174" WIDTH="14" HEIGHT="19" GC="1.000"/>
              <Glyph CONTENT="0" HPOS="422" VPOS="176" WIDTH="10" HEIGHT="18" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l3_w7" CONTENT="journey" HPOS="450" VPOS="174" WIDTH="73" HEIGHT="26" WC="0.999">
              <Glyph CONTENT="j" HPOS="450" VPOS="174" WIDTH="11" HEIGHT="25" GC="1.000"/>
              <Glyph CONTENT="o" HPOS="460" VPOS="180" WIDTH="10" HEIGHT="12" GC="1.000"/>
              <Glyph CONTENT="u" HPOS="469" VPOS="180" WIDTH="12" HEIGHT="13" GC="1.000"/>
              <Glyph CONTENT="r" HPOS="480" VPOS="181" WIDTH="13" HEIGHT="12" GC="1.000"/>
              <Glyph CONTENT="n" HPOS="492" VPOS="181" WIDTH="13" HEIGHT="11" GC="1.000"/>
              <Glyph CONTENT="e" HPOS="504" VPOS="180" WIDTH="12" HEIGHT="20" GC="1.000"/>
              <Glyph CONTENT="y" HPOS="514" VPOS="180" WIDTH="9" HEIGHT="18" GC="0.997"/>
            </String>
            <SP/>
            <String ID="l3_w8" CONTENT="by" HPOS="532" VPOS="170" WIDTH="21" HEIGHT="30" WC="1.000">
              <Glyph CONTENT="b" HPOS="532" VPOS="170" WIDTH="15" HEIGHT="30" GC="1.000"/>
              <Glyph CONTENT="y" HPOS="546" VPOS="178" WIDTH="7" HEIGHT="20" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l3_w9" CONTENT="bring;" HPOS="566" VPOS="167" WIDTH="58" HEIGHT="28" WC="0.997">
              <Glyph CONTENT="b" HPOS="566" VPOS="167" WIDTH="14" HEIGHT="21" GC="1.000"/>
              <Glyph CONTENT="r" HPOS="579" VPOS="175" WIDTH="9" HEIGHT="12" GC="1.000"/>
              <Glyph CONTENT="i" HPOS="588" VPOS="171" WIDTH="10" HEIGHT="16" GC="0.880"/>
              <Glyph CONTENT="n" HPOS="597" VPOS="174" WIDTH="12" HEIGHT="19" GC="1.000"/>
              <Glyph CONTENT="g" HPOS="608" VPOS="175" WIDTH="10" HEIGHT="20" GC="1.000"/>
              <Glyph CONTENT=";" HPOS="617" VPOS="175" WIDTH="7" HEIGHT="16" GC="1.000"/>
            </String>
          </TextLine>
          <TextLine ID="l4" HPOS="75" VPOS="210" WIDTH="631" HEIGHT="44" BASELINE="80 245 257 243 613 235 701 234">
            <Shape>
              <Polygon POINTS="75 224 117 223 159 222 201 222 243 221 285 220 327 218 369 217 412 216 454 217 496 216 538 215 580 212 622 211 664 210 706 210 706 243 664 243 622 243 580 244 538 245 496 246 454 247 412 248 369 249 327 250 285 251 243 252 201 252 159 252 117 253 75 254"/>
            </Shape>
            <String ID="l4_w1" CONTENT="a" HPOS="78" VPOS="233" WIDTH="15" HEIGHT="12" WC="1.000">
              <Glyph CONTENT="a" HPOS="78" VPOS="233" WIDTH="15" HEIGHT="12" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l4_w2" CONTENT="old," HPOS="106" VPOS="225" WIDTH="31" HEIGHT="23" WC="0.997">
              <Glyph CONTENT="o" HPOS="106" VPOS="233" WIDTH="13" HEIGHT="13" GC="1.000"/>
              <Glyph CONTENT="l" HPOS="118" VPOS="225" WIDTH="8" HEIGHT="19" GC="1.000"/>
              <Glyph CONTENT="d" HPOS="125" VPOS="225" WIDTH="10" HEIGHT="23" GC="1.000"/>
              <Glyph CONTENT="," HPOS="134" VPOS="226" WIDTH="3" HEIGHT="20" GC="0.998"/>
            </String>
            <SP/>
            <String ID="l4_w3" CONTENT="our" HPOS="145" VPOS="230" WIDTH="34" HEIGHT="14" WC="1.000">
              <Glyph CONTENT="o" HPOS="145" VPOS="231" WIDTH="13" HEIGHT="13" GC="0.983"/>
              <Glyph CONTENT="u" HPOS="157" VPOS="231" WIDTH="12" HEIGHT="12" GC="1.000"/>
              <Glyph CONTENT="r" HPOS="168" VPOS="230" WIDTH="11" HEIGHT="13" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l4_w4" CONTENT="1081" HPOS="187" VPOS="225" WIDTH="50" HEIGHT="20" WC="0.979">
              <Glyph CONTENT="1" HPOS="187" VPOS="226" WIDTH="13" HEIGHT="17" GC="1.000"/>
              <Glyph CONTENT="0" HPOS="199" VPOS="225" WIDTH="16" HEIGHT="20" GC="0.991"/>
              <Glyph CONTENT="8" HPOS="214" VPOS="225" WIDTH="13" HEIGHT="20" GC="1.000"/>
              <Glyph CONTENT="1" HPOS="226" VPOS="226" WIDTH="11" HEIGHT="19" GC="0.777"/>
            </String>
            <SP/>
            <String ID="l4_w5" CONTENT="think" HPOS="249" VPOS="223" WIDTH="53" HEIGHT="21" WC="0.999">
              <Glyph CONTENT="t" HPOS="249" VPOS="226" WIDTH="16" HEIGHT="18" GC="1.000"/>
              <Glyph CONTENT="h" HPOS="263" VPOS="224" WIDTH="11" HEIGHT="19" GC="1.000"/>
              <Glyph CONTENT="i" HPOS="273" VPOS="226" WIDTH="10" HEIGHT="17" GC="1.000"/>
              <Glyph CONTENT="n" HPOS="282" VPOS="231" WIDTH="13" HEIGHT="11" GC="1.000"/>
              <Glyph CONTENT="k" HPOS="293" VPOS="223" WIDTH="9" HEIGHT="20" GC="0.998"/>
            </String>
            <SP/>
            <String ID="l4_w6" CONTENT="she" HPOS="310" VPOS="220" WIDTH="33" HEIGHT="23" WC="1.000">
              <Glyph CONTENT="s" HPOS="310" VPOS="227" WIDTH="13" HEIGHT="14" GC="1.000"/>
              <Glyph CONTENT="h" HPOS="322" VPOS="220" WIDTH="13" HEIGHT="22" GC="1.000"/>
              <Glyph CONTENT="e" HPOS="334" VPOS="229" WIDTH="9" HEIGHT="14" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l4_w7" CONTENT="in" HPOS="358" VPOS="225" WIDTH="16" HEIGHT="15" WC="1.000">
              <Glyph CONTENT="i" HPOS="358" VPOS="225" WIDTH="9" HEIGHT="15" GC="1.000"/>
              <Glyph CONTENT="n" HPOS="366" VPOS="230" WIDTH="8" HEIGHT="9" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l4_w8" CONTENT="be" HPOS="386" VPOS="219" WIDTH="22" HEIGHT="21" WC="1.000">
              <Glyph CONTENT="b" HPOS="386" VPOS="219" WIDTH="12" HEIGHT="20" GC="1.000"/>
              <Glyph CONTENT="e" HPOS="397" VPOS="226" WIDTH="11" HEIGHT="14" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l4_w9" CONTENT="found" HPOS="423" VPOS="220" WIDTH="58" HEIGHT="22" WC="1.000">
              <Glyph CONTENT="f" HPOS="423" VPOS="220" WIDTH="13" HEIGHT="22" GC="0.569"/>
              <Glyph CONTENT="o" HPOS="434" VPOS="220" WIDTH="13" HEIGHT="20" GC="1.000"/>
              <Glyph CONTENT="u" HPOS="445" VPOS="228" WIDTH="12" HEIGHT="13" GC="1.000"/>
              <Glyph CONTENT="n" HPOS="456" VPOS="227" WIDTH="13" HEIGHT="13" GC="0.989"/>
              <Glyph CONTENT="d" HPOS="468" VPOS="220" WIDTH="13" HEIGHT="21" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l4_w10" CONTENT="Wool" HPOS="496" VPOS="218" WIDTH="49" HEIGHT="21" WC="0.998">
              <Glyph CONTENT="W" HPOS="496" VPOS="218" WIDTH="18" HEIGHT="21" GC="0.999"/>
              <Glyph CONTENT="o" HPOS="513" VPOS="218" WIDTH="15" HEIGHT="20" GC="1.000"/>
              <Glyph CONTENT="o" HPOS="527" VPOS="225" WIDTH="10" HEIGHT="12" GC="1.000"/>
              <Glyph CONTENT="l" HPOS="536" VPOS="218" WIDTH="9" HEIGHT="19" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l4_w11" CONTENT="of" HPOS="562" VPOS="216" WIDTH="21" HEIGHT="23" WC="1.000">
              <Glyph CONTENT="o" HPOS="562" VPOS="224" WIDTH="13" HEIGHT="15" GC="1.000"/>
              <Glyph CONTENT="f" HPOS="574" VPOS="216" WIDTH="9" HEIGHT="21" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l4_w12" CONTENT="linen," HPOS="604" VPOS="214" WIDTH="51" HEIGHT="24" WC="0.998">
              <Glyph CONTENT="l" HPOS="604" VPOS="215" WIDTH="11" HEIGHT="20" GC="1.000"/>
              <Glyph CONTENT="i" HPOS="613" VPOS="214" WIDTH="8" HEIGHT="19" GC="1.000"/>
              <Glyph CONTENT="n" HPOS="619" VPOS="224" WIDTH="8" HEIGHT="11" GC="1.000"/>
              <Glyph CONTENT="e" HPOS="628" VPOS="223" WIDTH="13" HEIGHT="12" GC="0.996"/>
              <Glyph CONTENT="n" HPOS="640" VPOS="223" WIDTH="12" HEIGHT="15" GC="1.000"/>
              <Glyph CONTENT="," HPOS="651" VPOS="231" WIDTH="4" HEIGHT="6" GC="0.999"/>
            </String>
            <SP/>
            <String ID="l4_w13" CONTENT="You" HPOS="670" VPOS="211" WIDTH="33" HEIGHT="26" WC="0.989">
              <Glyph CONTENT="Y" HPOS="670" VPOS="211" WIDTH="11" HEIGHT="26" GC="0.996"/>
              <Glyph CONTENT="o" HPOS="680" VPOS="213" WIDTH="13" HEIGHT="21" GC="0.938"/>
              <Glyph CONTENT="u" HPOS="692" VPOS="221" WIDTH="11" HEIGHT="12" GC="1.000"/>
            </String>
          </TextLine>
          <TextLine ID="l5" HPOS="71" VPOS="260" WIDTH="539" HEIGHT="40" BASELINE="77 291 165 289 253 288 606 283">
            <Shape>
              <Polygon POINTS="71 270 113 269 154 267 196 266 237 265 279 266 320 265 361 264 403 263 444 261 486 260 527 263 569 261 610 261 610 291 569 292 527 293 486 293 444 294 403 294 361 295 320 296 279 296 237 298 196 298 154 298 113 299 71 300"/>
            </Shape>
            <String ID="l5_w1" CONTENT="under." HPOS="76" VPOS="273" WIDTH="58" HEIGHT="19" WC="0.999">
              <Glyph CONTENT="u" HPOS="76" VPOS="280" WIDTH="12" HEIGHT="12" GC="1.000"/>
              <Glyph CONTENT="n" HPOS="87" VPOS="280" WIDTH="13" HEIGHT="12" GC="1.000"/>
              <Glyph CONTENT="d" HPOS="99" VPOS="273" WIDTH="13" HEIGHT="19" GC="1.000"/>
              <Glyph CONTENT="e" HPOS="111" VPOS="273" WIDTH="11" HEIGHT="19" GC="1.000"/>
              <Glyph CONTENT="r" HPOS="121" VPOS="279" WIDTH="10" HEIGHT="12" GC="1.000"/>
              <Glyph CONTENT="." HPOS="130" VPOS="287" WIDTH="4" HEIGHT="4" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l5_w2" CONTENT="which" HPOS="146" VPOS="267" WIDTH="58" HEIGHT="23" WC="1.000">
              <Glyph CONTENT="w" HPOS="146" VPOS="277" WIDTH="15" HEIGHT="11" GC="1.000"/>
              <Glyph CONTENT="h" HPOS="161" VPOS="267" WIDTH="13" HEIGHT="21" GC="1.000"/>
              <Glyph CONTENT="i" HPOS="174" VPOS="272" WIDTH="10" HEIGHT="18" GC="1.000"/>
              <Glyph CONTENT="c" HPOS="183" VPOS="277" WIDTH="10" HEIGHT="13" GC="1.000"/>
              <Glyph CONTENT="h" HPOS="192" VPOS="267" WIDTH="12" HEIGHT="21" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l5_w3" CONTENT="again" HPOS="218" VPOS="274" WIDTH="54" HEIGHT="22" WC="0.995">
              <Glyph CONTENT="a" HPOS="218" VPOS="277" WIDTH="15" HEIGHT="19" GC="1.000"/>
              <Glyph CONTENT="g" HPOS="232" VPOS="277" WIDTH="13" HEIGHT="19" GC="1.000"/>
              <Glyph CONTENT="a" HPOS="244" VPOS="278" WIDTH="12" HEIGHT="11" GC="0.998"/>
              <Glyph CONTENT="i" HPOS="255" VPOS="274" WIDTH="10" HEIGHT="14" GC="1.000"/>
              <Glyph CONTENT="n" HPOS="264" VPOS="278" WIDTH="8" HEIGHT="11" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l5_w4" CONTENT="left" HPOS="284" VPOS="268" WIDTH="35" HEIGHT="23" WC="0.999">
              <Glyph CONTENT="l" HPOS="284" VPOS="268" WIDTH="11" HEIGHT="22" GC="1.000"/>
              <Glyph CONTENT="e" HPOS="293" VPOS="270" WIDTH="10" HEIGHT="21" GC="1.000"/>
              <Glyph CONTENT="f" HPOS="302" VPOS="268" WIDTH="11" HEIGHT="22" GC="1.000"/>
              <Glyph CONTENT="t" HPOS="312" VPOS="268" WIDTH="7" HEIGHT="22" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l5_w5" CONTENT="will," HPOS="327" VPOS="267" WIDTH="34" HEIGHT="25" WC="0.997">
              <Glyph CONTENT="w" HPOS="327" VPOS="275" WIDTH="12" HEIGHT="12" GC="1.000"/>
              <Glyph CONTENT="i" HPOS="338" VPOS="276" WIDTH="6" HEIGHT="11" GC="1.000"/>
              <Glyph CONTENT="l" HPOS="343" VPOS="268" WIDTH="9" HEIGHT="20" GC="1.000"/>
              <Glyph CONTENT="l" HPOS="351" VPOS="267" WIDTH="10" HEIGHT="25" GC="0.612"/>
              <Glyph CONTENT="," HPOS="360" VPOS="264" WIDTH="7" HEIGHT="32" GC="0.999"/>
            </String>
            <SP/>
            <String ID="l5_w6" CONTENT="be" HPOS="368" VPOS="265" WIDTH="21" HEIGHT="22" WC="1.000">
              <Glyph CONTENT="b" HPOS="368" VPOS="265" WIDTH="14" HEIGHT="22" GC="1.000"/>
              <Glyph CONTENT="e" HPOS="381" VPOS="274" WIDTH="8" HEIGHT="12" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l5_w7" CONTENT="for" HPOS="403" VPOS="263" WIDTH="30" HEIGHT="26" WC="1.000">
              <Glyph CONTENT="f" HPOS="403" VPOS="265" WIDTH="12" HEIGHT="24" GC="1.000"/>
              <Glyph CONTENT="o" HPOS="414" VPOS="263" WIDTH="11" HEIGHT="23" GC="1.000"/>
              <Glyph CONTENT="r" HPOS="424" VPOS="273" WIDTH="9" HEIGHT="13" GC="0.999"/>
            </String>
            <SP/>
            <String ID="l5_w8" CONTENT="Dear," HPOS="446" VPOS="263" WIDTH="52" HEIGHT="27" WC="0.928">
              <Glyph CONTENT="D" HPOS="446" VPOS="263" WIDTH="15" HEIGHT="27" GC="0.924"/>
              <Glyph CONTENT="e" HPOS="460" VPOS="268" WIDTH="14" HEIGHT="18" GC="0.687"/>
              <Glyph CONTENT="a" HPOS="473" VPOS="273" WIDTH="13" HEIGHT="13" GC="1.000"/>
              <Glyph CONTENT="r" HPOS="485" VPOS="273" WIDTH="12" HEIGHT="16" GC="0.997"/>
              <Glyph CONTENT="," HPOS="495" VPOS="282" WIDTH="3" HEIGHT="6" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l5_w9" CONTENT="you" HPOS="516" VPOS="272" WIDTH="33" HEIGHT="17" WC="0.999">
              <Glyph CONTENT="y" HPOS="516" VPOS="272" WIDTH="12" HEIGHT="17" GC="1.000"/>
              <Glyph CONTENT="o" HPOS="527" VPOS="272" WIDTH="11" HEIGHT="13" GC="1.000"/>
              <Glyph CONTENT="u" HPOS="537" VPOS="272" WIDTH="12" HEIGHT="13" GC="0.983"/>
            </String>
            <SP/>
            <String ID="l5_w10" CONTENT="with" HPOS="562" VPOS="262" WIDTH="42" HEIGHT="22" WC="1.000">
              <Glyph CONTENT="w" HPOS="562" VPOS="270" WIDTH="13" HEIGHT="13" GC="1.000"/>
              <Glyph CONTENT="i" HPOS="574" VPOS="264" WIDTH="11" HEIGHT="19" GC="1.000"/>
              <Glyph CONTENT="t" HPOS="584" VPOS="265" WIDTH="10" HEIGHT="19" GC="1.000"/>
              <Glyph CONTENT="h" HPOS="593" VPOS="262" WIDTH="11" HEIGHT="22" GC="1.000"/>
            </String>
          </TextLine>
        </TextBlock>
      </PrintSpace>
    </Page>
  </Layout>
</alto>
