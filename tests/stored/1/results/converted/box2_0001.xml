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
    <Page ID="page" PHYSICAL_IMG_NR="1" WIDTH="840" HEIGHT="376">
      <PrintSpace HPOS="0" VPOS="0" WIDTH="840" HEIGHT="376">
        <TextBlock ID="r1" HPOS="64" VPOS="70" WIDTH="658" HEIGHT="238">
          <Shape>
            <Polygon POINTS="722 259 626 306 533 308 68 306 64 206 64 127 76 70 650 76 722 225"/>
          </Shape>
          <TextLine ID="l1" HPOS="76" VPOS="70" WIDTH="574" HEIGHT="42" BASELINE="83 99 551 103 645 102">
            <Shape>
              <Polygon POINTS="76 70 120 71 164 74 208 74 252 74 296 77 341 77 385 78 429 77 473 77 517 78 561 76 605 76 650 76 650 111 605 112 561 112 517 111 473 111 429 111 385 110 341 110 296 110 252 109 208 109 164 109 120 108 76 108"/>
            </Shape>
            <String ID="l1_w1" CONTENT="their" HPOS="80" VPOS="73" WIDTH="53" HEIGHT="27" WC="0.987">
              <Glyph CONTENT="t" HPOS="80" VPOS="77" WIDTH="14" HEIGHT="23" GC="1.000"/>
              <Glyph CONTENT="h" HPOS="93" VPOS="73" WIDTH="13" HEIGHT="26" GC="0.874"/>
              <Glyph CONTENT="e" HPOS="105" VPOS="73" WIDTH="12" HEIGHT="26" GC="0.999"/>
              <Glyph CONTENT="i" HPOS="116" VPOS="80" WIDTH="12" HEIGHT="19" GC="0.998"/>
              <Glyph CONTENT="r" HPOS="126" VPOS="80" WIDTH="7" HEIGHT="19" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l1_w2" CONTENT="London" HPOS="154" VPOS="75" WIDTH="88" HEIGHT="28" WC="0.991">
              <Glyph CONTENT="L" HPOS="154" VPOS="76" WIDTH="22" HEIGHT="27" GC="0.967"/>
              <Glyph CONTENT="o" HPOS="175" VPOS="75" WIDTH="14" HEIGHT="26" GC="1.000"/>
              <Glyph CONTENT="n" HPOS="188" VPOS="89" WIDTH="17" HEIGHT="12" GC="1.000"/>
              <Glyph CONTENT="d" HPOS="204" VPOS="82" WIDTH="15" HEIGHT="19" GC="1.000"/>
              <Glyph CONTENT="o" HPOS="218" VPOS="75" WIDTH="13" HEIGHT="27" GC="0.998"/>
              <Glyph CONTENT="n" HPOS="230" VPOS="90" WIDTH="12" HEIGHT="11" GC="0.996"/>
            </String>
            <SP/>
            <String ID="l1_w3" CONTENT="master," HPOS="259" VPOS="79" WIDTH="82" HEIGHT="23" WC="0.993">
              <Glyph CONTENT="m" HPOS="259" VPOS="88" WIDTH="21" HEIGHT="13" GC="0.837"/>
              <Glyph CONTENT="a" HPOS="279" VPOS="87" WIDTH="17" HEIGHT="15" GC="1.000"/>
              <Glyph CONTENT="s" HPOS="295" VPOS="86" WIDTH="14" HEIGHT="15" GC="1.000"/>
              <Glyph CONTENT="t" HPOS="308" VPOS="79" WIDTH="12" HEIGHT="22" GC="1.000"/>
              <Glyph CONTENT="e" HPOS="318" VPOS="87" WIDTH="11" HEIGHT="14" GC="0.898"/>
              <Glyph CONTENT="r" HPOS="328" VPOS="86" WIDTH="11" HEIGHT="15" GC="0.980"/>
              <Glyph CONTENT="," HPOS="338" VPOS="95" WIDTH="3" HEIGHT="6" GC="0.999"/>
            </String>
            <SP/>
            <String ID="l1_w4" CONTENT="to" HPOS="351" VPOS="79" WIDTH="24" HEIGHT="23" WC="0.999">
              <Glyph CONTENT="t" HPOS="351" VPOS="79" WIDTH="14" HEIGHT="23" GC="1.000"/>
              <Glyph CONTENT="o" HPOS="364" VPOS="79" WIDTH="11" HEIGHT="22" GC="0.627"/>
            </String>
            <SP/>
            <String ID="l1_w5" CONTENT="master" HPOS="388" VPOS="80" WIDTH="78" HEIGHT="23" WC="0.983">
              <Glyph CONTENT="m" HPOS="388" VPOS="88" WIDTH="24" HEIGHT="14" GC="1.000"/>
              <Glyph CONTENT="a" HPOS="411" VPOS="86" WIDTH="14" HEIGHT="16" GC="1.000"/>
              <Glyph CONTENT="s" HPOS="424" VPOS="85" WIDTH="11" HEIGHT="18" GC="0.992"/>
              <Glyph CONTENT="t" HPOS="434" VPOS="80" WIDTH="13" HEIGHT="22" GC="0.999"/>
              <Glyph CONTENT="e" HPOS="446" VPOS="80" WIDTH="12" HEIGHT="22" GC="1.000"/>
              <Glyph CONTENT="r" HPOS="457" VPOS="84" WIDTH="9" HEIGHT="17" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l1_w6" CONTENT="when" HPOS="483" VPOS="79" WIDTH="63" HEIGHT="26" WC="0.999">
              <Glyph CONTENT="w" HPOS="483" VPOS="91" WIDTH="21" HEIGHT="13" GC="1.000"/>
              <Glyph CONTENT="h" HPOS="503" VPOS="79" WIDTH="17" HEIGHT="26" GC="0.995"/>
              <Glyph CONTENT="e" HPOS="519" VPOS="91" WIDTH="14" HEIGHT="14" GC="1.000"/>
              <Glyph CONTENT="n" HPOS="532" VPOS="92" WIDTH="14" HEIGHT="12" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l1_w7" CONTENT="bought;" HPOS="559" VPOS="77" WIDTH="86" HEIGHT="35" WC="0.984">
              <Glyph CONTENT="b" HPOS="559" VPOS="79" WIDTH="14" HEIGHT="25" GC="1.000"/>
              <Glyph CONTENT="o" HPOS="572" VPOS="77" WIDTH="14" HEIGHT="26" GC="1.000"/>
              <Glyph CONTENT="u" HPOS="585" VPOS="91" WIDTH="15" HEIGHT="21" GC="1.000"/>
              <Glyph CONTENT="g" HPOS="599" VPOS="89" WIDTH="14" HEIGHT="21" GC="1.000"/>
              <Glyph CONTENT="h" HPOS="612" VPOS="77" WIDTH="15" HEIGHT="26" GC="1.000"/>
              <Glyph CONTENT="t" HPOS="626" VPOS="77" WIDTH="13" HEIGHT="28" GC="0.986"/>
              <Glyph CONTENT=";" HPOS="638" VPOS="82" WIDTH="7" HEIGHT="21" GC="1.000"/>
            </String>
          </TextLine>
          <TextLine ID="l2" HPOS="64" VPOS="122" WIDTH="610" HEIGHT="40" BASELINE="69 149 326 150 669 150">
            <Shape>
              <Polygon POINTS="64 127 111 127 157 124 204 124 251 124 298 124 345 124 392 124 439 122 486 122 533 122 580 122 627 122 674 127 674 162 627 162 580 162 533 159 486 159 439 159 392 159 345 159 298 159 251 159 204 159 157 159 111 159 64 159"/>
            </Shape>
            <String ID="l2_w1" CONTENT="upon" HPOS="67" VPOS="134" WIDTH="54" HEIGHT="24" WC="0.998">
              <Glyph CONTENT="u" HPOS="67" VPOS="136" WIDTH="17" HEIGHT="22" GC="0.901"/>
              <Glyph CONTENT="p" HPOS="83" VPOS="134" WIDTH="13" HEIGHT="15" GC="1.000"/>
              <Glyph CONTENT="o" HPOS="95" VPOS="135" WIDTH="13" HEIGHT="14" GC="1.000"/>
              <Glyph CONTENT="n" HPOS="107" VPOS="136" WIDTH="14" HEIGHT="12" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l2_w2" CONTENT="asked;" HPOS="133" VPOS="126" WIDTH="75" HEIGHT="26" WC="0.996">
              <Glyph CONTENT="a" HPOS="133" VPOS="135" WIDTH="16" HEIGHT="15" GC="1.000"/>
              <Glyph CONTENT="s" HPOS="148" VPOS="135" WIDTH="14" HEIGHT="15" GC="1.000"/>
              <Glyph CONTENT="k" HPOS="161" VPOS="126" WIDTH="12" HEIGHT="23" GC="0.965"/>
              <Glyph CONTENT="e" HPOS="172" VPOS="126" WIDTH="15" HEIGHT="23" GC="0.820"/>
              <Glyph CONTENT="d" HPOS="186" VPOS="129" WIDTH="16" HEIGHT="23" GC="1.000"/>
              <Glyph CONTENT=";" HPOS="201" VPOS="126" WIDTH="7" HEIGHT="25" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l2_w3" CONTENT="today," HPOS="222" VPOS="124" WIDTH="68" HEIGHT="34" WC="0.925">
              <Glyph CONTENT="t" HPOS="222" VPOS="129" WIDTH="13" HEIGHT="22" GC="0.960"/>
              <Glyph CONTENT="o" HPOS="234" VPOS="129" WIDTH="13" HEIGHT="22" GC="1.000"/>
              <Glyph CONTENT="d" HPOS="246" VPOS="130" WIDTH="17" HEIGHT="21" GC="1.000"/>
              <Glyph CONTENT="a" HPOS="262" VPOS="124" WIDTH="14" HEIGHT="34" GC="1.000"/>
              <Glyph CONTENT="y" HPOS="275" VPOS="136" WIDTH="11" HEIGHT="20" GC="0.921"/>
              <Glyph CONTENT="," HPOS="285" VPOS="137" WIDTH="5" HEIGHT="13" GC="0.967"/>
            </String>
            <SP/>
            <String ID="l2_w4" CONTENT="week" HPOS="301" VPOS="126" WIDTH="58" HEIGHT="26" WC="0.899">
              <Glyph CONTENT="w" HPOS="301" VPOS="138" WIDTH="16" HEIGHT="14" GC="0.739"/>
              <Glyph CONTENT="e" HPOS="316" VPOS="138" WIDTH="17" HEIGHT="14" GC="0.900"/>
              <Glyph CONTENT="e" HPOS="332" VPOS="137" WIDTH="15" HEIGHT="15" GC="0.999"/>
              <Glyph CONTENT="k" HPOS="346" VPOS="126" WIDTH="13" HEIGHT="26" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l2_w5" CONTENT="Edward" HPOS="370" VPOS="125" WIDTH="94" HEIGHT="27" WC="0.993">
              <Glyph CONTENT="E" HPOS="370" VPOS="125" WIDTH="15" HEIGHT="27" GC="0.997"/>
              <Glyph CONTENT="d" HPOS="384" VPOS="125" WIDTH="19" HEIGHT="26" GC="1.000"/>
              <Glyph CONTENT="w" HPOS="402" VPOS="125" WIDTH="18" HEIGHT="25" GC="1.000"/>
              <Glyph CONTENT="a" HPOS="419" VPOS="136" WIDTH="16" HEIGHT="14" GC="1.000"/>
              <Glyph CONTENT="r" HPOS="434" VPOS="136" WIDTH="13" HEIGHT="15" GC="1.000"/>
              <Glyph CONTENT="d" HPOS="446" VPOS="130" WIDTH="18" HEIGHT="20" GC="0.997"/>
            </String>
            <SP/>
            <String ID="l2_w6" CONTENT="at" HPOS="484" VPOS="130" WIDTH="28" HEIGHT="22" WC="1.000">
              <Glyph CONTENT="a" HPOS="484" VPOS="136" WIDTH="15" HEIGHT="16" GC="1.000"/>
              <Glyph CONTENT="t" HPOS="498" VPOS="130" WIDTH="14" HEIGHT="21" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l2_w7" CONTENT="clerk" HPOS="528" VPOS="125" WIDTH="59" HEIGHT="27" WC="0.990">
              <Glyph CONTENT="c" HPOS="528" VPOS="136" WIDTH="11" HEIGHT="16" GC="1.000"/>
              <Glyph CONTENT="l" HPOS="538" VPOS="134" WIDTH="11" HEIGHT="16" GC="0.580"/>
              <Glyph CONTENT="e" HPOS="548" VPOS="125" WIDTH="11" HEIGHT="26" GC="1.000"/>
              <Glyph CONTENT="r" HPOS="558" VPOS="125" WIDTH="11" HEIGHT="26" GC="1.000"/>
              <Glyph CONTENT="k" HPOS="569" VPOS="125" WIDTH="18" HEIGHT="26" GC="0.997"/>
            </String>
            <SP/>
            <String ID="l2_w8" CONTENT="young" HPOS="600" VPOS="137" WIDTH="67" HEIGHT="23" WC="0.999">
              <Glyph CONTENT="y" HPOS="600" VPOS="138" WIDTH="11" HEIGHT="22" GC="1.000"/>
              <Glyph CONTENT="o" HPOS="610" VPOS="137" WIDTH="16" HEIGHT="14" GC="0.950"/>
              <Glyph CONTENT="u" HPOS="625" VPOS="139" WIDTH="14" HEIGHT="13" GC="1.000"/>
              <Glyph CONTENT="n" HPOS="638" VPOS="138" WIDTH="13" HEIGHT="14" GC="1.000"/>
              <Glyph CONTENT="g" HPOS="650" VPOS="137" WIDTH="17" HEIGHT="23" GC="1.000"/>
            </String>
          </TextLine>
          <TextLine ID="l3" HPOS="64" VPOS="169" WIDTH="610" HEIGHT="42" BASELINE="69 197 155 196 326 198 498 199 583 201 669 201">
            <Shape>
              <Polygon POINTS="64 171 111 171 157 169 204 169 251 172 298 172 345 172 392 173 439 176 486 176 533 172 580 173 627 178 674 179 674 210 627 211 580 210 533 209 486 208 439 208 392 208 345 208 298 209 251 209 204 207 157 206 111 206 64 206"/>
            </Shape>
            <String ID="l3_w1" CONTENT="all" HPOS="67" VPOS="172" WIDTH="37" HEIGHT="26" WC="0.998">
              <Glyph CONTENT="a" HPOS="67" VPOS="184" WIDTH="13" HEIGHT="14" GC="1.000"/>
              <Glyph CONTENT="l" HPOS="79" VPOS="176" WIDTH="14" HEIGHT="21" GC="1.000"/>
              <Glyph CONTENT="l" HPOS="92" VPOS="172" WIDTH="12" HEIGHT="25" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l3_w2" CONTENT="no" HPOS="120" VPOS="183" WIDTH="30" HEIGHT="13" WC="1.000">
              <Glyph CONTENT="n" HPOS="120" VPOS="184" WIDTH="18" HEIGHT="12" GC="1.000"/>
              <Glyph CONTENT="o" HPOS="137" VPOS="183" WIDTH="13" HEIGHT="13" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l3_w3" CONTENT="honey" HPOS="158" VPOS="171" WIDTH="66" HEIGHT="35" WC="0.997">
              <Glyph CONTENT="h" HPOS="158" VPOS="171" WIDTH="17" HEIGHT="27" GC="0.999"/>
              <Glyph CONTENT="o" HPOS="174" VPOS="183" WIDTH="12" HEIGHT="15" GC="1.000"/>
              <Glyph CONTENT="n" HPOS="185" VPOS="185" WIDTH="15" HEIGHT="12" GC="1.000"/>
              <Glyph CONTENT="e" HPOS="199" VPOS="182" WIDTH="15" HEIGHT="24" GC="1.000"/>
              <Glyph CONTENT="y" HPOS="213" VPOS="184" WIDTH="11" HEIGHT="19" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l3_w4" CONTENT="sheep" HPOS="236" VPOS="174" WIDTH="63" HEIGHT="32" WC="0.999">
              <Glyph CONTENT="s" HPOS="236" VPOS="184" WIDTH="15" HEIGHT="14" GC="1.000"/>
              <Glyph CONTENT="h" HPOS="250" VPOS="174" WIDTH="15" HEIGHT="24" GC="1.000"/>
              <Glyph CONTENT="e" HPOS="264" VPOS="174" WIDTH="13" HEIGHT="25" GC="1.000"/>
              <Glyph CONTENT="e" HPOS="275" VPOS="185" WIDTH="12" HEIGHT="21" GC="1.000"/>
              <Glyph CONTENT="p" HPOS="286" VPOS="185" WIDTH="13" HEIGHT="15" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l3_w5" CONTENT="Master" HPOS="316" VPOS="172" WIDTH="79" HEIGHT="29" WC="0.997">
              <Glyph CONTENT="M" HPOS="316" VPOS="172" WIDTH="21" HEIGHT="29" GC="1.000"/>
              <Glyph CONTENT="a" HPOS="336" VPOS="173" WIDTH="18" HEIGHT="26" GC="0.584"/>
              <Glyph CONTENT="s" HPOS="353" VPOS="183" WIDTH="14" HEIGHT="16" GC="1.000"/>
              <Glyph CONTENT="t" HPOS="366" VPOS="177" WIDTH="11" HEIGHT="22" GC="1.000"/>
              <Glyph CONTENT="e" HPOS="376" VPOS="177" WIDTH="10" HEIGHT="22" GC="0.757"/>
              <Glyph CONTENT="r" HPOS="385" VPOS="184" WIDTH="10" HEIGHT="15" GC="0.996"/>
            </String>
            <SP/>
            <String ID="l3_w6" CONTENT="more;" HPOS="414" VPOS="184" WIDTH="66" HEIGHT="17" WC="0.993">
              <Glyph CONTENT="m" HPOS="414" VPOS="186" WIDTH="21" HEIGHT="15" GC="1.000"/>
              <Glyph CONTENT="o" HPOS="434" VPOS="186" WIDTH="16" HEIGHT="14" GC="0.995"/>
              <Glyph CONTENT="r" HPOS="449" VPOS="184" WIDTH="13" HEIGHT="16" GC="1.000"/>
              <Glyph CONTENT="e" HPOS="461" VPOS="185" WIDTH="11" HEIGHT="15" GC="1.000"/>
              <Glyph CONTENT=";" HPOS="471" VPOS="185" WIDTH="9" HEIGHT="15" GC="0.991"/>
            </String>
            <SP/>
            <String ID="l3_w7" CONTENT="widow" HPOS="494" VPOS="176" WIDTH="76" HEIGHT="26" WC="0.999">
              <Glyph CONTENT="w" HPOS="494" VPOS="189" WIDTH="16" HEIGHT="12" GC="1.000"/>
              <Glyph CONTENT="i" HPOS="509" VPOS="182" WIDTH="16" HEIGHT="20" GC="0.987"/>
              <Glyph CONTENT="d" HPOS="524" VPOS="181" WIDTH="15" HEIGHT="20" GC="1.000"/>
              <Glyph CONTENT="o" HPOS="538" VPOS="176" WIDTH="14" HEIGHT="26" GC="1.000"/>
              <Glyph CONTENT="w" HPOS="551" VPOS="189" WIDTH="19" HEIGHT="13" GC="0.997"/>
            </String>
            <SP/>
            <String ID="l3_w8" CONTENT="require" HPOS="590" VPOS="182" WIDTH="80" HEIGHT="27" WC="0.965">
              <Glyph CONTENT="r" HPOS="590" VPOS="186" WIDTH="9" HEIGHT="17" GC="1.000"/>
              <Glyph CONTENT="e" HPOS="598" VPOS="188" WIDTH="12" HEIGHT="15" GC="0.987"/>
              <Glyph CONTENT="q" HPOS="609" VPOS="187" WIDTH="16" HEIGHT="22" GC="1.000"/>
              <Glyph CONTENT="u" HPOS="624" VPOS="189" WIDTH="13" HEIGHT="13" GC="0.862"/>
              <Glyph CONTENT="i" HPOS="636" VPOS="183" WIDTH="11" HEIGHT="18" GC="1.000"/>
              <Glyph CONTENT="r" HPOS="647" VPOS="182" WIDTH="10" HEIGHT="20" GC="0.994"/>
              <Glyph CONTENT="e" HPOS="656" VPOS="187" WIDTH="14" HEIGHT="14" GC="1.000"/>
            </String>
          </TextLine>
          <TextLine ID="l4" HPOS="71" VPOS="217" WIDTH="651" HEIGHT="42" BASELINE="76 247 259 248 626 247 718 250">
            <Shape>
              <Polygon POINTS="71 221 117 221 164 217 210 218 257 219 303 219 350 221 396 222 443 222 489 222 536 224 582 219 629 219 676 224 722 225 722 259 676 258 629 257 582 256 536 256 489 256 443 256 396 257 350 257 303 257 257 257 210 256 164 256 117 256 71 256"/>
            </Shape>
            <String ID="l4_w1" CONTENT="of" HPOS="74" VPOS="224" WIDTH="26" HEIGHT="30" WC="0.999">
              <Glyph CONTENT="o" HPOS="74" VPOS="233" WIDTH="16" HEIGHT="21" GC="1.000"/>
              <Glyph CONTENT="f" HPOS="89" VPOS="224" WIDTH="11" HEIGHT="25" GC="0.992"/>
            </String>
            <SP/>
            <String ID="l4_w2" CONTENT="but" HPOS="112" VPOS="222" WIDTH="41" HEIGHT="26" WC="0.975">
              <Glyph CONTENT="b" HPOS="112" VPOS="222" WIDTH="18" HEIGHT="26" GC="0.999"/>
              <Glyph CONTENT="u" HPOS="129" VPOS="224" WIDTH="14" HEIGHT="22" GC="0.998"/>
              <Glyph CONTENT="t" HPOS="142" VPOS="227" WIDTH="11" HEIGHT="20" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l4_w3" CONTENT="but" HPOS="164" VPOS="220" WIDTH="39" HEIGHT="28" WC="0.998">
              <Glyph CONTENT="b" HPOS="164" VPOS="220" WIDTH="16" HEIGHT="28" GC="0.999"/>
              <Glyph CONTENT="u" HPOS="179" VPOS="220" WIDTH="13" HEIGHT="28" GC="1.000"/>
              <Glyph CONTENT="t" HPOS="191" VPOS="225" WIDTH="12" HEIGHT="23" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l4_w4" CONTENT="1800" HPOS="222" VPOS="221" WIDTH="74" HEIGHT="30" WC="0.994">
              <Glyph CONTENT="1" HPOS="222" VPOS="221" WIDTH="19" HEIGHT="29" GC="1.000"/>
              <Glyph CONTENT="8" HPOS="240" VPOS="221" WIDTH="18" HEIGHT="29" GC="1.000"/>
              <Glyph CONTENT="0" HPOS="257" VPOS="222" WIDTH="19" HEIGHT="27" GC="1.000"/>
              <Glyph CONTENT="0" HPOS="274" VPOS="222" WIDTH="22" HEIGHT="29" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l4_w5" CONTENT="William" HPOS="302" VPOS="222" WIDTH="89" HEIGHT="28" WC="0.995">
              <Glyph CONTENT="W" HPOS="302" VPOS="224" WIDTH="21" HEIGHT="26" GC="0.999"/>
              <Glyph CONTENT="i" HPOS="322" VPOS="222" WIDTH="12" HEIGHT="27" GC="0.817"/>
              <Glyph CONTENT="l" HPOS="333" VPOS="227" WIDTH="13" HEIGHT="22" GC="1.000"/>
              <Glyph CONTENT="l" HPOS="345" VPOS="222" WIDTH="12" HEIGHT="27" GC="0.999"/>
              <Glyph CONTENT="i" HPOS="356" VPOS="224" WIDTH="10" HEIGHT="25" GC="1.000"/>
              <Glyph CONTENT="a" HPOS="365" VPOS="235" WIDTH="14" HEIGHT="14" GC="1.000"/>
              <Glyph CONTENT="m" HPOS="378" VPOS="235" WIDTH="13" HEIGHT="13" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l4_w6" CONTENT="a" HPOS="411" VPOS="235" WIDTH="15" HEIGHT="13" WC="1.000">
              <Glyph CONTENT="a" HPOS="411" VPOS="235" WIDTH="15" HEIGHT="13" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l4_w7" CONTENT="house" HPOS="440" VPOS="224" WIDTH="65" HEIGHT="25" WC="0.999">
              <Glyph CONTENT="h" HPOS="440" VPOS="224" WIDTH="17" HEIGHT="25" GC="1.000"/>
              <Glyph CONTENT="o" HPOS="456" VPOS="235" WIDTH="16" HEIGHT="13" GC="0.965"/>
              <Glyph CONTENT="u" HPOS="471" VPOS="236" WIDTH="14" HEIGHT="12" GC="1.000"/>
              <Glyph CONTENT="s" HPOS="484" VPOS="234" WIDTH="13" HEIGHT="15" GC="1.000"/>
              <Glyph CONTENT="e" HPOS="496" VPOS="235" WIDTH="9" HEIGHT="10" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l4_w8" CONTENT="meadow" HPOS="519" VPOS="222" WIDTH="95" HEIGHT="28" WC="0.997">
              <Glyph CONTENT="m" HPOS="519" VPOS="235" WIDTH="23" HEIGHT="13" GC="0.999"/>
              <Glyph CONTENT="e" HPOS="541" VPOS="234" WIDTH="14" HEIGHT="14" GC="1.000"/>
              <Glyph CONTENT="a" HPOS="554" VPOS="234" WIDTH="16" HEIGHT="14" GC="1.000"/>
              <Glyph CONTENT="d" HPOS="569" VPOS="229" WIDTH="15" HEIGHT="21" GC="0.941"/>
              <Glyph CONTENT="o" HPOS="583" VPOS="222" WIDTH="16" HEIGHT="27" GC="1.000"/>
              <Glyph CONTENT="w" HPOS="598" VPOS="234" WIDTH="16" HEIGHT="13" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l4_w9" CONTENT="London," HPOS="624" VPOS="225" WIDTH="94" HEIGHT="27" WC="0.889">
              <Glyph CONTENT="L" HPOS="624" VPOS="225" WIDTH="23" HEIGHT="27" GC="0.742"/>
              <Glyph CONTENT="o" HPOS="646" VPOS="225" WIDTH="15" HEIGHT="24" GC="0.998"/>
              <Glyph CONTENT="n" HPOS="660" VPOS="238" WIDTH="15" HEIGHT="11" GC="1.000"/>
              <Glyph CONTENT="d" HPOS="674" VPOS="231" WIDTH="16" HEIGHT="18" GC="0.947"/>
              <Glyph CONTENT="o" HPOS="689" VPOS="225" WIDTH="13" HEIGHT="24" GC="0.997"/>
              <Glyph CONTENT="n" HPOS="701" VPOS="238" WIDTH="13" HEIGHT="12" GC="1.000"/>
              <Glyph CONTENT="," HPOS="713" VPOS="245" WIDTH="5" HEIGHT="7" GC="1.000"/>
            </String>
          </TextLine>
          <TextLine ID="l5" HPOS="68" VPOS="267" WIDTH="558" HEIGHT="41" BASELINE="72 297 164 295 347 296 530 298 621 297">
            <Shape>
              <Polygon POINTS="68 267 114 267 161 272 207 272 254 269 300 269 347 267 393 267 440 274 486 272 533 272 579 274 626 274 626 306 579 307 533 308 486 307 440 307 393 306 347 305 300 305 254 305 207 306 161 305 114 305 68 306"/>
            </Shape>
            <String ID="l5_w1" CONTENT="87" HPOS="73" VPOS="269" WIDTH="31" HEIGHT="28" WC="0.784">
              <Glyph CONTENT="8" HPOS="73" VPOS="269" WIDTH="18" HEIGHT="28" GC="0.896"/>
              <Glyph CONTENT="7" HPOS="90" VPOS="269" WIDTH="14" HEIGHT="28" GC="0.999"/>
            </String>
            <SP/>
            <String ID="l5_w2" CONTENT="two" HPOS="118" VPOS="275" WIDTH="43" HEIGHT="22" WC="0.998">
              <Glyph CONTENT="t" HPOS="118" VPOS="275" WIDTH="14" HEIGHT="21" GC="1.000"/>
              <Glyph CONTENT="w" HPOS="131" VPOS="283" WIDTH="17" HEIGHT="14" GC="0.994"/>
              <Glyph CONTENT="o" HPOS="147" VPOS="283" WIDTH="14" HEIGHT="14" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l5_w3" CONTENT="great" HPOS="175" VPOS="274" WIDTH="62" HEIGHT="29" WC="0.998">
              <Glyph CONTENT="g" HPOS="175" VPOS="282" WIDTH="16" HEIGHT="21" GC="1.000"/>
              <Glyph CONTENT="r" HPOS="190" VPOS="279" WIDTH="11" HEIGHT="17" GC="0.660"/>
              <Glyph CONTENT="e" HPOS="200" VPOS="281" WIDTH="13" HEIGHT="15" GC="0.997"/>
              <Glyph CONTENT="a" HPOS="212" VPOS="281" WIDTH="15" HEIGHT="15" GC="1.000"/>
              <Glyph CONTENT="t" HPOS="226" VPOS="274" WIDTH="11" HEIGHT="22" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l5_w4" CONTENT="London" HPOS="245" VPOS="270" WIDTH="91" HEIGHT="30" WC="0.995">
              <Glyph CONTENT="L" HPOS="245" VPOS="272" WIDTH="22" HEIGHT="28" GC="0.999"/>
              <Glyph CONTENT="o" HPOS="266" VPOS="270" WIDTH="14" HEIGHT="27" GC="1.000"/>
              <Glyph CONTENT="n" HPOS="279" VPOS="283" WIDTH="16" HEIGHT="13" GC="1.000"/>
              <Glyph CONTENT="d" HPOS="294" VPOS="279" WIDTH="16" HEIGHT="18" GC="1.000"/>
              <Glyph CONTENT="o" HPOS="309" VPOS="271" WIDTH="14" HEIGHT="25" GC="1.000"/>
              <Glyph CONTENT="n" HPOS="322" VPOS="285" WIDTH="14" HEIGHT="12" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l5_w5" CONTENT="Bern" HPOS="353" VPOS="271" WIDTH="56" HEIGHT="27" WC="0.997">
              <Glyph CONTENT="B" HPOS="353" VPOS="271" WIDTH="19" HEIGHT="27" GC="1.000"/>
              <Glyph CONTENT="e" HPOS="371" VPOS="271" WIDTH="13" HEIGHT="24" GC="0.997"/>
              <Glyph CONTENT="r" HPOS="383" VPOS="281" WIDTH="13" HEIGHT="16" GC="1.000"/>
              <Glyph CONTENT="n" HPOS="395" VPOS="284" WIDTH="14" HEIGHT="12" GC="0.914"/>
            </String>
            <SP/>
            <String ID="l5_w6" CONTENT="very" HPOS="426" VPOS="282" WIDTH="48" HEIGHT="24" WC="0.996">
              <Glyph CONTENT="v" HPOS="426" VPOS="283" WIDTH="12" HEIGHT="15" GC="0.999"/>
              <Glyph CONTENT="e" HPOS="437" VPOS="283" WIDTH="14" HEIGHT="14" GC="1.000"/>
              <Glyph CONTENT="r" HPOS="450" VPOS="282" WIDTH="12" HEIGHT="24" GC="1.000"/>
              <Glyph CONTENT="y" HPOS="461" VPOS="284" WIDTH="13" HEIGHT="22" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l5_w7" CONTENT="they" HPOS="490" VPOS="274" WIDTH="50" HEIGHT="31" WC="1.000">
              <Glyph CONTENT="t" HPOS="490" VPOS="279" WIDTH="13" HEIGHT="21" GC="1.000"/>
              <Glyph CONTENT="h" HPOS="502" VPOS="276" WIDTH="12" HEIGHT="23" GC="1.000"/>
              <Glyph CONTENT="e" HPOS="513" VPOS="274" WIDTH="12" HEIGHT="31" GC="1.000"/>
              <Glyph CONTENT="y" HPOS="524" VPOS="286" WIDTH="16" HEIGHT="19" GC="1.000"/>
            </String>
            <SP/>
            <String ID="l5_w8" CONTENT="again" HPOS="555" VPOS="278" WIDTH="64" HEIGHT="26" WC="1.000">
              <Glyph CONTENT="a" HPOS="555" VPOS="284" WIDTH="14" HEIGHT="13" GC="1.000"/>
              <Glyph CONTENT="g" HPOS="568" VPOS="284" WIDTH="13" HEIGHT="20" GC="0.988"/>
              <Glyph CONTENT="a" HPOS="580" VPOS="283" WIDTH="16" HEIGHT="15" GC="1.000"/>
              <Glyph CONTENT="i" HPOS="594" VPOS="279" WIDTH="13" HEIGHT="18" GC="1.000"/>
              <Glyph CONTENT="n" HPOS="606" VPOS="278" WIDTH="13" HEIGHT="18" GC="1.000"/>
            </String>
          </TextLine>
        </TextBlock>
      </PrintSpace>
    </Page>
  </Layout>
</alto>
