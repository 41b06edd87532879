<?xml version='1.0' encoding='UTF-8'?>
<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#">
  <Description>
    <MeasurementUnit>pixel</MeasurementUnit>
    <sourceImageInformation>
      <fileName>../scans/box1/0001.jpg</fileName>
    </sourceImageInformation>
    <Processing ID="processing">
      <processingSoftware>
        <softwareName>htrkit</softwareName>
      </processingSoftware>
    </Processing>
    <Processing ID="recognition">
      <processingStepSettings>model 'model' (sha256 b3d0c1561eafdefa)</processingStepSettings>
      <processingSoftware>
        <softwareName>htrkit</softwareName>
      </processingSoftware>
    </Processing>
  </Description>
  <Layout>
    <Page ID="page" PHYSICAL_IMG_NR="1" WIDTH="840" HEIGHT="366">
      <PrintSpace HPOS="0" VPOS="0" WIDTH="839" HEIGHT="365">
        <TextBlock ID="r1" HPOS="68" VPOS="75" WIDTH="638" HEIGHT="225">
          <Shape>
            <Polygon POINTS="706 243 610 291 569 292 527 293 237 298 71 300 68 115 68 85 112 81 156 80 375 76 507 75 595 75 706 210"/>
          </Shape>
          <TextLine ID="l1" HPOS="68" VPOS="75" WIDTH="527" HEIGHT="40" BASELINE="73 106 159 104 504 97 590 96">
            <Shape>
              <Polygon POINTS="68 85 112 81 156 80 200 82 244 80 288 79 332 77 375 76 419 77 463 76 507 75 551 75 595 75 595 105 551 105 507 105 463 106 419 107 375 108 332 109 288 110 244 111 200 112 156 112 112 114 68 115"/>
            </Shape>
            <String ID="l1_w1" CONTENT="to" HPOS="72" VPOS="87" WIDTH="20" HEIGHT="20" WC="1.000"/>
            <SP/>
            <String ID="l1_w2" CONTENT="found," HPOS="105" VPOS="82" WIDTH="58" HEIGHT="27" WC="0.997"/>
            <SP/>
            <String ID="l1_w3" CONTENT="answered" HPOS="178" VPOS="83" WIDTH="92" HEIGHT="21" WC="1.000"/>
            <SP/>
            <String ID="l1_w4" CONTENT="so;" HPOS="283" VPOS="88" WIDTH="27" HEIGHT="17" WC="1.000"/>
            <SP/>
            <String ID="l1_w5" CONTENT="market" HPOS="326" VPOS="77" WIDTH="70" HEIGHT="25" WC="1.000"/>
            <SP/>
            <String ID="l1_w6" CONTENT="198" HPOS="409" VPOS="81" WIDTH="39" HEIGHT="19" WC="0.998"/>
            <SP/>
            <String ID="l1_w7" CONTENT="village" HPOS="460" VPOS="78" WIDTH="57" HEIGHT="26" WC="1.000"/>
            <SP/>
            <String ID="l1_w8" CONTENT="expect" HPOS="530" VPOS="78" WIDTH="61" HEIGHT="25" WC="0.996"/>
          </TextLine>
          <TextLine ID="l2" HPOS="71" VPOS="120" WIDTH="521" HEIGHT="40" BASELINE="77 152 162 151 417 145 587 145">
            <Shape>
              <Polygon POINTS="71 130 115 129 158 129 201 128 245 127 288 126 332 121 375 120 418 124 462 122 505 122 548 123 592 123 592 153 548 153 505 153 462 154 418 157 375 158 332 156 288 157 245 158 201 159 158 160 115 160 71 160"/>
            </Shape>
            <String ID="l2_w1" CONTENT="a" HPOS="74" VPOS="137" WIDTH="13" HEIGHT="14" WC="0.999"/>
            <SP/>
            <String ID="l2_w2" CONTENT="Anna" HPOS="97" VPOS="137" WIDTH="33" HEIGHT="17" WC="0.999"/>
            <SP/>
            <String ID="l2_w3" CONTENT="71" HPOS="142" VPOS="130" WIDTH="24" HEIGHT="20" WC="0.997"/>
            <SP/>
            <String ID="l2_w4" CONTENT="Winter" HPOS="179" VPOS="130" WIDTH="71" HEIGHT="22" WC="0.977"/>
            <SP/>
            <String ID="l2_w5" CONTENT="year" HPOS="270" VPOS="136" WIDTH="42" HEIGHT="18" WC="1.000"/>
            <SP/>
            <String ID="l2_w6" CONTENT="County" HPOS="327" VPOS="125" WIDTH="67" HEIGHT="31" WC="0.991"/>
            <SP/>
            <String ID="l2_w7" CONTENT="such" HPOS="408" VPOS="126" WIDTH="42" HEIGHT="21" WC="1.000"/>
            <SP/>
            <String ID="l2_w8" CONTENT="the" HPOS="465" VPOS="124" WIDTH="34" HEIGHT="22" WC="1.000"/>
            <SP/>
            <String ID="l2_w9" CONTENT="quarter" HPOS="514" VPOS="125" WIDTH="73" HEIGHT="26" WC="1.000"/>
          </TextLine>
          <TextLine ID="l3" HPOS="71" VPOS="165" WIDTH="558" HEIGHT="44" BASELINE="77 200 168 199 351 194 442 193 625 187">
            <Shape>
              <Polygon POINTS="71 178 114 177 157 176 200 175 243 175 286 173 329 172 372 171 415 172 458 171 500 168 543 166 586 165 629 166 629 196 586 199 543 201 500 202 458 201 415 202 372 202 329 203 286 204 243 205 200 207 157 209 114 209 71 209"/>
            </Shape>
            <String ID="l3_w1" CONTENT="again" HPOS="75" VPOS="184" WIDTH="55" HEIGHT="23" WC="1.000"/>
            <SP/>
            <String ID="l3_w2" CONTENT="by" HPOS="142" VPOS="178" WIDTH="22" HEIGHT="29" WC="1.000"/>
            <SP/>
            <String ID="l3_w3" CONTENT="left" HPOS="172" VPOS="177" WIDTH="34" HEIGHT="24" WC="1.000"/>
            <SP/>
            <String ID="l3_w4" CONTENT="garden;" HPOS="223" VPOS="177" WIDTH="74" HEIGHT="27" WC="1.000"/>
            <SP/>
            <String ID="l3_w5" CONTENT="wheat" HPOS="307" VPOS="174" WIDTH="60" HEIGHT="21" WC="1.000"/>
            <SP/>
            <String ID="l3_w6" CONTENT="1120" HPOS="382" VPOS="174" WIDTH="50" HEIGHT="21" WC="0.970"/>
            <SP/>
            <String ID="l3_w7" CONTENT="journey" HPOS="450" VPOS="174" WIDTH="73" HEIGHT="26" WC="0.999"/>
            <SP/>
            <String ID="l3_w8" CONTENT="by" HPOS="532" VPOS="170" WIDTH="21" HEIGHT="30" WC="1.000"/>
            <SP/>
            <String ID="l3_w9" CONTENT="bring;" HPOS="566" VPOS="167" WIDTH="58" HEIGHT="28" WC="0.997"/>
          </TextLine>
          <TextLine ID="l4" HPOS="75" VPOS="210" WIDTH="631" HEIGHT="44" BASELINE="80 245 257 243 613 235 701 234">
            <Shape>
              <Polygon POINTS="75 224 117 223 159 222 201 222 243 221 285 220 327 218 369 217 412 216 454 217 496 216 538 215 580 212 622 211 664 210 706 210 706 243 664 243 622 243 580 244 538 245 496 246 454 247 412 248 369 249 327 250 285 251 243 252 201 252 159 252 117 253 75 254"/>
            </Shape>
            <String ID="l4_w1" CONTENT="a" HPOS="78" VPOS="233" WIDTH="15" HEIGHT="12" WC="1.000"/>
            <SP/>
            <String ID="l4_w2" CONTENT="old," HPOS="106" VPOS="225" WIDTH="31" HEIGHT="23" WC="0.997"/>
            <SP/>
            <String ID="l4_w3" CONTENT="our" HPOS="145" VPOS="230" WIDTH="34" HEIGHT="14" WC="1.000"/>
            <SP/>
            <String ID="l4_w4" CONTENT="1081" HPOS="187" VPOS="225" WIDTH="50" HEIGHT="20" WC="0.979"/>
            <SP/>
            <String ID="l4_w5" CONTENT="think" HPOS="249" VPOS="223" WIDTH="53" HEIGHT="21" WC="0.999"/>
            <SP/>
            <String ID="l4_w6" CONTENT="she" HPOS="310" VPOS="220" WIDTH="33" HEIGHT="23" WC="1.000"/>
            <SP/>
            <String ID="l4_w7" CONTENT="in" HPOS="358" VPOS="225" WIDTH="16" HEIGHT="15" WC="1.000"/>
            <SP/>
            <String ID="l4_w8" CONTENT="be" HPOS="386" VPOS="219" WIDTH="22" HEIGHT="21" WC="1.000"/>
            <SP/>
            <String ID="l4_w9" CONTENT="found" HPOS="423" VPOS="220" WIDTH="58" HEIGHT="22" WC="1.000"/>
            <SP/>
            <String ID="l4_w10" CONTENT="Wool" HPOS="496" VPOS="218" WIDTH="49" HEIGHT="21" WC="0.998"/>
            <SP/>
            <String ID="l4_w11" CONTENT="of" HPOS="562" VPOS="216" WIDTH="21" HEIGHT="23" WC="1.000"/>
            <SP/>
            <String ID="l4_w12" CONTENT="linen," HPOS="604" VPOS="214" WIDTH="51" HEIGHT="24" WC="0.998"/>
            <SP/>
            <String ID="l4_w13" CONTENT="You" HPOS="670" VPOS="211" WIDTH="33" HEIGHT="26" WC="0.989"/>
          </TextLine>
          <TextLine ID="l5" HPOS="71" VPOS="260" WIDTH="539" HEIGHT="40" BASELINE="77 291 165 289 253 288 606 283">
            <Shape>
              <Polygon POINTS="71 270 113 269 154 267 196 266 237 265 279 266 320 265 361 264 403 263 444 261 486 260 527 263 569 261 610 261 610 291 569 292 527 293 486 293 444 294 403 294 361 295 320 296 279 296 237 298 196 298 154 298 113 299 71 300"/>
            </Shape>
            <String ID="l5_w1" CONTENT="under." HPOS="76" VPOS="273" WIDTH="58" HEIGHT="19" WC="0.999"/>
            <SP/>
            <String ID="l5_w2" CONTENT="which" HPOS="146" VPOS="267" WIDTH="58" HEIGHT="23" WC="1.000"/>
            <SP/>
            <String ID="l5_w3" CONTENT="again" HPOS="218" VPOS="274" WIDTH="54" HEIGHT="22" WC="0.995"/>
            <SP/>
            <String ID="l5_w4" CONTENT="left" HPOS="284" VPOS="268" WIDTH="35" HEIGHT="23" WC="0.999"/>
            <SP/>
            <String ID="l5_w5" CONTENT="will," HPOS="327" VPOS="267" WIDTH="34" HEIGHT="25" WC="0.997"/>
            <SP/>
            <String ID="l5_w6" CONTENT="be" HPOS="368" VPOS="265" WIDTH="21" HEIGHT="22" WC="1.000"/>
            <SP/>
            <String ID="l5_w7" CONTENT="for" HPOS="403" VPOS="263" WIDTH="30" HEIGHT="26" WC="1.000"/>
            <SP/>
            <String ID="l5_w8" CONTENT="Dear," HPOS="446" VPOS="263" WIDTH="52" HEIGHT="27" WC="0.928"/>
            <SP/>
            <String ID="l5_w9" CONTENT="you" HPOS="516" VPOS="272" WIDTH="33" HEIGHT="17" WC="0.999"/>
            <SP/>
            <String ID="l5_w10" CONTENT="with" HPOS="562" VPOS="262" WIDTH="42" HEIGHT="22" WC="1.000"/>
          </TextLine>
        </TextBlock>
      </PrintSpace>
    </Page>
  </Layout>
</alto>
