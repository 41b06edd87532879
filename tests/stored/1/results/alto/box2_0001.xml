<?xml version='1.0' encoding='UTF-8'?>
<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#">
  <Description>
    <MeasurementUnit>pixel</MeasurementUnit>
    <sourceImageInformation>
      <fileName>../scans/box2/0001.jpg</fileName>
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
    <Page ID="page" PHYSICAL_IMG_NR="1" WIDTH="840" HEIGHT="376">
      <PrintSpace HPOS="0" VPOS="0" WIDTH="839" HEIGHT="375">
        <TextBlock ID="r1" HPOS="64" VPOS="70" WIDTH="658" HEIGHT="238">
          <Shape>
            <Polygon POINTS="722 259 626 306 533 308 68 306 64 206 64 127 76 70 650 76 722 225"/>
          </Shape>
          <TextLine ID="l1" HPOS="76" VPOS="70" WIDTH="574" HEIGHT="42" BASELINE="83 99 551 103 645 102">
            <Shape>
              <Polygon POINTS="76 70 120 71 164 74 208 74 252 74 296 77 341 77 385 78 429 77 473 77 517 78 561 76 605 76 650 76 650 111 605 112 561 112 517 111 473 111 429 111 385 110 341 110 296 110 252 109 208 109 164 109 120 108 76 108"/>
            </Shape>
            <String ID="l1_w1" CONTENT="their" HPOS="80" VPOS="73" WIDTH="53" HEIGHT="27" WC="0.987"/>
            <SP/>
            <String ID="l1_w2" CONTENT="London" HPOS="154" VPOS="75" WIDTH="88" HEIGHT="28" WC="0.991"/>
            <SP/>
            <String ID="l1_w3" CONTENT="master," HPOS="259" VPOS="79" WIDTH="82" HEIGHT="23" WC="0.993"/>
            <SP/>
            <String ID="l1_w4" CONTENT="to" HPOS="351" VPOS="79" WIDTH="24" HEIGHT="23" WC="0.999"/>
            <SP/>
            <String ID="l1_w5" CONTENT="master" HPOS="388" VPOS="80" WIDTH="78" HEIGHT="23" WC="0.983"/>
            <SP/>
            <String ID="l1_w6" CONTENT="when" HPOS="483" VPOS="79" WIDTH="63" HEIGHT="26" WC="0.999"/>
            <SP/>
            <String ID="l1_w7" CONTENT="bought;" HPOS="559" VPOS="77" WIDTH="86" HEIGHT="35" WC="0.984"/>
          </TextLine>
          <TextLine ID="l2" HPOS="64" VPOS="122" WIDTH="610" HEIGHT="40" BASELINE="69 149 326 150 669 150">
            <Shape>
              <Polygon POINTS="64 127 111 127 157 124 204 124 251 124 298 124 345 124 392 124 439 122 486 122 533 122 580 122 627 122 674 127 674 162 627 162 580 162 533 159 486 159 439 159 392 159 345 159 298 159 251 159 204 159 157 159 111 159 64 159"/>
            </Shape>
            <String ID="l2_w1" CONTENT="upon" HPOS="67" VPOS="134" WIDTH="54" HEIGHT="24" WC="0.998"/>
            <SP/>
            <String ID="l2_w2" CONTENT="asked;" HPOS="133" VPOS="126" WIDTH="75" HEIGHT="26" WC="0.996"/>
            <SP/>
            <String ID="l2_w3" CONTENT="today," HPOS="222" VPOS="124" WIDTH="68" HEIGHT="34" WC="0.925"/>
            <SP/>
            <String ID="l2_w4" CONTENT="week" HPOS="301" VPOS="126" WIDTH="58" HEIGHT="26" WC="0.899"/>
            <SP/>
            <String ID="l2_w5" CONTENT="Edward" HPOS="370" VPOS="125" WIDTH="94" HEIGHT="27" WC="0.993"/>
            <SP/>
            <String ID="l2_w6" CONTENT="at" HPOS="484" VPOS="130" WIDTH="28" HEIGHT="22" WC="1.000"/>
            <SP/>
            <String ID="l2_w7" CONTENT="clerk" HPOS="528" VPOS="125" WIDTH="59" HEIGHT="27" WC="0.990"/>
            <SP/>
            <String ID="l2_w8" CONTENT="young" HPOS="600" VPOS="137" WIDTH="67" HEIGHT="23" WC="0.999"/>
          </TextLine>
          <TextLine ID="l3" HPOS="64" VPOS="169" WIDTH="610" HEIGHT="42" BASELINE="69 197 155 196 326 198 498 199 583 201 669 201">
            <Shape>
              <Polygon POINTS="64 171 111 171 157 169 204 169 251 172 298 172 345 172 392 173 439 176 486 176 533 172 580 173 627 178 674 179 674 210 627 211 580 210 533 209 486 208 439 208 392 208 345 208 298 209 251 209 204 207 157 206 111 206 64 206"/>
            </Shape>
            <String ID="l3_w1" CONTENT="all" HPOS="67" VPOS="172" WIDTH="37" HEIGHT="26" WC="0.998"/>
            <SP/>
            <String ID="l3_w2" CONTENT="no" HPOS="120" VPOS="183" WIDTH="30" HEIGHT="13" WC="1.000"/>
            <SP/>
            <String ID="l3_w3" CONTENT="honey" HPOS="158" VPOS="171" WIDTH="66" HEIGHT="35" WC="0.997"/>
            <SP/>
            <String ID="l3_w4" CONTENT="sheep" HPOS="236" VPOS="174" WIDTH="63" HEIGHT="32" WC="0.999"/>
            <SP/>
            <String ID="l3_w5" CONTENT="Master" HPOS="316" VPOS="172" WIDTH="79" HEIGHT="29" WC="0.997"/>
            <SP/>
            <String ID="l3_w6" CONTENT="more;" HPOS="414" VPOS="184" WIDTH="66" HEIGHT="17" WC="0.993"/>
            <SP/>
            <String ID="l3_w7" CONTENT="widow" HPOS="494" VPOS="176" WIDTH="76" HEIGHT="26" WC="0.999"/>
            <SP/>
            <String ID="l3_w8" CONTENT="require" HPOS="590" VPOS="182" WIDTH="80" HEIGHT="27" WC="0.965"/>
          </TextLine>
          <TextLine ID="l4" HPOS="71" VPOS="217" WIDTH="651" HEIGHT="42" BASELINE="76 247 259 248 626 247 718 250">
            <Shape>
              <Polygon POINTS="71 221 117 221 164 217 210 218 257 219 303 219 350 221 396 222 443 222 489 222 536 224 582 219 629 219 676 224 722 225 722 259 676 258 629 257 582 256 536 256 489 256 443 256 396 257 350 257 303 257 257 257 210 256 164 256 117 256 71 256"/>
            </Shape>
            <String ID="l4_w1" CONTENT="of" HPOS="74" VPOS="224" WIDTH="26" HEIGHT="30" WC="0.999"/>
            <SP/>
            <String ID="l4_w2" CONTENT="but" HPOS="112" VPOS="222" WIDTH="41" HEIGHT="26" WC="0.975"/>
            <SP/>
            <String ID="l4_w3" CONTENT="but" HPOS="164" VPOS="220" WIDTH="39" HEIGHT="28" WC="0.998"/>
            <SP/>
            <String ID="l4_w4" CONTENT="1800" HPOS="222" VPOS="221" WIDTH="74" HEIGHT="30" WC="0.994"/>
            <SP/>
            <String ID="l4_w5" CONTENT="William" HPOS="302" VPOS="222" WIDTH="89" HEIGHT="28" WC="0.995"/>
            <SP/>
            <String ID="l4_w6" CONTENT="a" HPOS="411" VPOS="235" WIDTH="15" HEIGHT="13" WC="1.000"/>
            <SP/>
            <String ID="l4_w7" CONTENT="house" HPOS="440" VPOS="224" WIDTH="65" HEIGHT="25" WC="0.999"/>
            <SP/>
            <String ID="l4_w8" CONTENT="meadow" HPOS="519" VPOS="222" WIDTH="95" HEIGHT="28" WC="0.997"/>
            <SP/>
            <String ID="l4_w9" CONTENT="London," HPOS="624" VPOS="225" WIDTH="94" HEIGHT="27" WC="0.889"/>
          </TextLine>
          <TextLine ID="l5" HPOS="68" VPOS="267" WIDTH="558" HEIGHT="41" BASELINE="72 297 164 295 347 296 530 298 621 297">
            <Shape>
              <Polygon POINTS="68 267 114 267 161 272 207 272 254 269 300 269 347 267 393 267 440 274 486 272 533 272 579 274 626 274 626 306 579 307 533 308 486 307 440 307 393 306 347 305 300 305 254 305 207 306 161 305 114 305 68 306"/>
            </Shape>
            <String ID="l5_w1" CONTENT="87" HPOS="73" VPOS="269" WIDTH="31" HEIGHT="28" WC="0.784"/>
            <SP/>
            <String ID="l5_w2" CONTENT="two" HPOS="118" VPOS="275" WIDTH="43" HEIGHT="22" WC="0.998"/>
            <SP/>
            <String ID="l5_w3" CONTENT="great" HPOS="175" VPOS="274" WIDTH="62" HEIGHT="29" WC="0.998"/>
            <SP/>
            <String ID="l5_w4" CONTENT="London" HPOS="245" VPOS="270" WIDTH="91" HEIGHT="30" WC="0.995"/>
            <SP/>
            <String ID="l5_w5" CONTENT="Bern" HPOS="353" VPOS="271" WIDTH="56" HEIGHT="27" WC="0.997"/>
            <SP/>
            <String ID="l5_w6" CONTENT="very" HPOS="426" VPOS="282" WIDTH="48" HEIGHT="24" WC="0.996"/>
            <SP/>
            <String ID="l5_w7" CONTENT="they" HPOS="490" VPOS="274" WIDTH="50" HEIGHT="31" WC="1.000"/>
            <SP/>
            <String ID="l5_w8" CONTENT="again" HPOS="555" VPOS="278" WIDTH="64" HEIGHT="26" WC="1.000"/>
          </TextLine>
        </TextBlock>
      </PrintSpace>
    </Page>
  </Layout>
</alto>
