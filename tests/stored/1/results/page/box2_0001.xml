<?xml version='1.0' encoding='UTF-8'?>
<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15">
  <Metadata>
    <Creator>htrkit</Creator>
    <Created>2027-01-04T17:36:49+00:00</Created>
    <LastChange>2027-01-04T17:36:49+00:00</LastChange>
    <Comments>Read with htrkit, model 'model' (sha256 b3d0c1561eafdefa)</Comments>
  </Metadata>
  <Page imageFilename="../scans/box2/0001.jpg" imageWidth="840" imageHeight="376">
    <Border>
      <Coords points="0,0 839,0 839,375 0,375"/>
    </Border>
    <ReadingOrder>
      <OrderedGroup id="order">
        <RegionRefIndexed index="0" regionRef="r1"/>
      </OrderedGroup>
    </ReadingOrder>
    <TextRegion id="r1">
      <Coords points="722,259 626,306 533,308 68,306 64,206 64,127 76,70 650,76 722,225"/>
      <TextLine id="l1">
        <Coords points="76,70 120,71 164,74 208,74 252,74 296,77 341,77 385,78 429,77 473,77 517,78 561,76 605,76 650,76 650,111 605,112 561,112 517,111 473,111 429,111 385,110 341,110 296,110 252,109 208,109 164,109 120,108 76,108"/>
        <Baseline points="83,99 551,103 645,102"/>
        <Word id="l1_w1">
          <Coords points="80,73 133,73 133,100 80,100"/>
          <TextEquiv conf="0.987">
            <Unicode>their</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l1_w2">
          <Coords points="154,75 242,75 242,103 154,103"/>
          <TextEquiv conf="0.991">
            <Unicode>London</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l1_w3">
          <Coords points="259,79 341,79 341,102 259,102"/>
          <TextEquiv conf="0.993">
            <Unicode>master,</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l1_w4">
          <Coords points="351,79 375,79 375,102 351,102"/>
          <TextEquiv conf="0.999">
            <Unicode>to</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l1_w5">
          <Coords points="388,80 466,80 466,103 388,103"/>
          <TextEquiv conf="0.983">
            <Unicode>master</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l1_w6">
          <Coords points="483,79 546,79 546,105 483,105"/>
          <TextEquiv conf="0.999">
            <Unicode>when</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l1_w7">
          <Coords points="559,77 645,77 645,112 559,112"/>
          <TextEquiv conf="0.984">
            <Unicode>bought;</Unicode>
          </TextEquiv>
        </Word>
        <TextEquiv conf="0.939">
          <Unicode>their London master, to master when bought;</Unicode>
        </TextEquiv>
      </TextLine>
      <TextLine id="l2">
        <Coords points="64,127 111,127 157,124 204,124 251,124 298,124 345,124 392,124 439,122 486,122 533,122 580,122 627,122 674,127 674,162 627,162 580,162 533,159 486,159 439,159 392,159 345,159 298,159 251,159 204,159 157,159 111,159 64,159"/>
        <Baseline points="69,149 326,150 669,150"/>
        <Word id="l2_w1">
          <Coords points="67,134 121,134 121,158 67,158"/>
          <TextEquiv conf="0.998">
            <Unicode>upon</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l2_w2">
          <Coords points="133,126 208,126 208,152 133,152"/>
          <TextEquiv conf="0.996">
            <Unicode>asked;</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l2_w3">
          <Coords points="222,124 290,124 290,158 222,158"/>
          <TextEquiv conf="0.925">
            <Unicode>today,</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l2_w4">
          <Coords points="301,126 359,126 359,152 301,152"/>
          <TextEquiv conf="0.899">
            <Unicode>week</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l2_w5">
          <Coords points="370,125 464,125 464,152 370,152"/>
          <TextEquiv conf="0.993">
            <Unicode>Edward</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l2_w6">
          <Coords points="484,130 512,130 512,152 484,152"/>
          <TextEquiv conf="1.000">
            <Unicode>at</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l2_w7">
          <Coords points="528,125 587,125 587,152 528,152"/>
          <TextEquiv conf="0.990">
            <Unicode>clerk</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l2_w8">
          <Coords points="600,137 667,137 667,160 600,160"/>
          <TextEquiv conf="0.999">
            <Unicode>young</Unicode>
          </TextEquiv>
        </Word>
        <TextEquiv conf="0.811">
          <Unicode>upon asked; today, week Edward at clerk young</Unicode>
        </TextEquiv>
      </TextLine>
      <TextLine id="l3">
        <Coords points="64,171 111,171 157,169 204,169 251,172 298,172 345,172 392,173 439,176 486,176 533,172 580,173 627,178 674,179 674,210 627,211 580,210 533,209 486,208 439,208 392,208 345,208 298,209 251,209 204,207 157,206 111,206 64,206"/>
        <Baseline points="69,197 155,196 326,198 498,199 583,201 669,201"/>
        <Word id="l3_w1">
          <Coords points="67,172 104,172 104,198 67,198"/>
          <TextEquiv conf="0.998">
            <Unicode>all</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l3_w2">
          <Coords points="120,183 150,183 150,196 120,196"/>
          <TextEquiv conf="1.000">
            <Unicode>no</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l3_w3">
          <Coords points="158,171 224,171 224,206 158,206"/>
          <TextEquiv conf="0.997">
            <Unicode>honey</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l3_w4">
          <Coords points="236,174 299,174 299,206 236,206"/>
          <TextEquiv conf="0.999">
            <Unicode>sheep</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l3_w5">
          <Coords points="316,172 395,172 395,201 316,201"/>
          <TextEquiv conf="0.997">
            <Unicode>Master</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l3_w6">
          <Coords points="414,184 480,184 480,201 414,201"/>
          <TextEquiv conf="0.993">
            <Unicode>more;</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l3_w7">
          <Coords points="494,176 570,176 570,202 494,202"/>
          <TextEquiv conf="0.999">
            <Unicode>widow</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l3_w8">
          <Coords points="590,182 670,182 670,209 590,209"/>
          <TextEquiv conf="0.965">
            <Unicode>require</Unicode>
          </TextEquiv>
        </Word>
        <TextEquiv conf="0.950">
          <Unicode>all no honey sheep Master more; widow require</Unicode>
        </TextEquiv>
      </TextLine>
      <TextLine id="l4">
        <Coords points="71,221 117,221 164,217 210,218 257,219 303,219 350,221 396,222 443,222 489,222 536,224 582,219 629,219 676,224 722,225 722,259 676,258 629,257 582,256 536,256 489,256 443,256 396,257 350,257 303,257 257,257 210,256 164,256 117,256 71,256"/>
        <Baseline points="76,247 259,248 626,247 718,250"/>
        <Word id="l4_w1">
          <Coords points="74,224 100,224 100,254 74,254"/>
          <TextEquiv conf="0.999">
            <Unicode>of</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l4_w2">
          <Coords points="112,222 153,222 153,248 112,248"/>
          <TextEquiv conf="0.975">
            <Unicode>but</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l4_w3">
          <Coords points="164,220 203,220 203,248 164,248"/>
          <TextEquiv conf="0.998">
            <Unicode>but</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l4_w4">
          <Coords points="222,221 296,221 296,251 222,251"/>
          <TextEquiv conf="0.994">
            <Unicode>1800</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l4_w5">
          <Coords points="302,222 391,222 391,250 302,250"/>
          <TextEquiv conf="0.995">
            <Unicode>William</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l4_w6">
          <Coords points="411,235 426,235 426,248 411,248"/>
          <TextEquiv conf="1.000">
            <Unicode>a</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l4_w7">
          <Coords points="440,224 505,224 505,249 440,249"/>
          <TextEquiv conf="0.999">
            <Unicode>house</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l4_w8">
          <Coords points="519,222 614,222 614,250 519,250"/>
          <TextEquiv conf="0.997">
            <Unicode>meadow</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l4_w9">
          <Coords points="624,225 718,225 718,252 624,252"/>
          <TextEquiv conf="0.889">
            <Unicode>London,</Unicode>
          </TextEquiv>
        </Word>
        <TextEquiv conf="0.853">
          <Unicode>of but but 1800 William a house meadow London,</Unicode>
        </TextEquiv>
      </TextLine>
      <TextLine id="l5">
        <Coords points="68,267 114,267 161,272 207,272 254,269 300,269 347,267 393,267 440,274 486,272 533,272 579,274 626,274 626,306 579,307 533,308 486,307 440,307 393,306 347,305 300,305 254,305 207,306 161,305 114,305 68,306"/>
        <Baseline points="72,297 164,295 347,296 530,298 621,297"/>
        <Word id="l5_w1">
          <Coords points="73,269 104,269 104,297 73,297"/>
          <TextEquiv conf="0.784">
            <Unicode>87</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l5_w2">
          <Coords points="118,275 161,275 161,297 118,297"/>
          <TextEquiv conf="0.998">
            <Unicode>two</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l5_w3">
          <Coords points="175,274 237,274 237,303 175,303"/>
          <TextEquiv conf="0.998">
            <Unicode>great</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l5_w4">
          <Coords points="245,270 336,270 336,300 245,300"/>
          <TextEquiv conf="0.995">
            <Unicode>London</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l5_w5">
          <Coords points="353,271 409,271 409,298 353,298"/>
          <TextEquiv conf="0.997">
            <Unicode>Bern</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l5_w6">
          <Coords points="426,282 474,282 474,306 426,306"/>
          <TextEquiv conf="0.996">
            <Unicode>very</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l5_w7">
          <Coords points="490,274 540,274 540,305 490,305"/>
          <TextEquiv conf="1.000">
            <Unicode>they</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l5_w8">
          <Coords points="555,278 619,278 619,304 555,304"/>
          <TextEquiv conf="1.000">
            <Unicode>again</Unicode>
          </TextEquiv>
        </Word>
        <TextEquiv conf="0.771">
          <Unicode>87 two great London Bern very they again</Unicode>
        </TextEquiv>
      </TextLine>
    </TextRegion>
  </Page>
</PcGts>
