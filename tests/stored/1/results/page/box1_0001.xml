<?xml version='1.0' encoding='UTF-8'?>
<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15">
  <Metadata>
    <Creator>htrkit</Creator>
    <Created>2027-01-04T17:36:49+00:00</Created>
    <LastChange>2027-01-04T17:36:49+00:00</LastChange>
    <Comments>Read with htrkit, model 'model' (sha256 b3d0c1561eafdefa)</Comments>
  </Metadata>
  <Page imageFilename="../scans/box1/0001.jpg" imageWidth="840" imageHeight="366">
    <Border>
      <Coords points="0,0 839,0 839,365 0,365"/>
    </Border>
    <ReadingOrder>
      <OrderedGroup id="order">
        <RegionRefIndexed index="0" regionRef="r1"/>
      </OrderedGroup>
    </ReadingOrder>
    <TextRegion id="r1">
      <Coords points="706,243 610,291 569,292 527,293 237,298 71,300 68,115 68,85 112,81 156,80 375,76 507,75 595,75 706,210"/>
      <TextLine id="l1">
        <Coords points="68,85 112,81 156,80 200,82 244,80 288,79 332,77 375,76 419,77 463,76 507,75 551,75 595,75 595,105 551,105 507,105 463,106 419,107 375,108 332,109 288,110 244,111 200,112 156,112 112,114 68,115"/>
        <Baseline points="73,106 159,104 504,97 590,96"/>
        <Word id="l1_w1">
          <Coords points="72,87 92,87 92,107 72,107"/>
          <TextEquiv conf="1.000">
            <Unicode>to</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l1_w2">
          <Coords points="105,82 163,82 163,109 105,109"/>
          <TextEquiv conf="0.997">
            <Unicode>found,</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l1_w3">
          <Coords points="178,83 270,83 270,104 178,104"/>
          <TextEquiv conf="1.000">
            <Unicode>answered</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l1_w4">
          <Coords points="283,88 310,88 310,105 283,105"/>
          <TextEquiv conf="1.000">
            <Unicode>so;</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l1_w5">
          <Coords points="326,77 396,77 396,102 326,102"/>
          <TextEquiv conf="1.000">
            <Unicode>market</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l1_w6">
          <Coords points="409,81 448,81 448,100 409,100"/>
          <TextEquiv conf="0.998">
            <Unicode>198</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l1_w7">
          <Coords points="460,78 517,78 517,104 460,104"/>
          <TextEquiv conf="1.000">
            <Unicode>village</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l1_w8">
          <Coords points="530,78 591,78 591,103 530,103"/>
          <TextEquiv conf="0.996">
            <Unicode>expect</Unicode>
          </TextEquiv>
        </Word>
        <TextEquiv conf="0.990">
          <Unicode>to found, answered so; market 198 village expect indeed</Unicode>
        </TextEquiv>
      </TextLine>
      <TextLine id="l2">
        <Coords points="71,130 115,129 158,129 201,128 245,127 288,126 332,121 375,120 418,124 462,122 505,122 548,123 592,123 592,153 548,153 505,153 462,154 418,157 375,158 332,156 288,157 245,158 201,159 158,160 115,160 71,160"/>
        <Baseline points="77,152 162,151 417,145 587,145"/>
        <Word id="l2_w1">
          <Coords points="74,137 87,137 87,151 74,151"/>
          <TextEquiv conf="0.999">
            <Unicode>a</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l2_w2">
          <Coords points="97,137 130,137 130,154 97,154"/>
          <TextEquiv conf="0.999">
            <Unicode>Anna</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l2_w3">
          <Coords points="142,130 166,130 166,150 142,150"/>
          <TextEquiv conf="0.997">
            <Unicode>71</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l2_w4">
          <Coords points="179,130 250,130 250,152 179,152"/>
          <TextEquiv conf="0.977">
            <Unicode>Winter</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l2_w5">
          <Coords points="270,136 312,136 312,154 270,154"/>
          <TextEquiv conf="1.000">
            <Unicode>year</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l2_w6">
          <Coords points="327,125 394,125 394,156 327,156"/>
          <TextEquiv conf="0.991">
            <Unicode>County</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l2_w7">
          <Coords points="408,126 450,126 450,147 408,147"/>
          <TextEquiv conf="1.000">
            <Unicode>such</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l2_w8">
          <Coords points="465,124 499,124 499,146 465,146"/>
          <TextEquiv conf="1.000">
            <Unicode>the</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l2_w9">
          <Coords points="514,125 587,125 587,151 514,151"/>
          <TextEquiv conf="1.000">
            <Unicode>quarter</Unicode>
          </TextEquiv>
        </Word>
        <TextEquiv conf="0.963">
          <Unicode>a as; 71 Winter year County such the quarter</Unicode>
        </TextEquiv>
      </TextLine>
      <TextLine id="l3">
        <Coords points="71,178 114,177 157,176 200,175 243,175 286,173 329,172 372,171 415,172 458,171 500,168 543,166 586,165 629,166 629,196 586,199 543,201 500,202 458,201 415,202 372,202 329,203 286,204 243,205 200,207 157,209 114,209 71,209"/>
        <Baseline points="77,200 168,199 351,194 442,193 625,187"/>
        <Word id="l3_w1">
          <Coords points="75,184 130,184 130,207 75,207"/>
          <TextEquiv conf="1.000">
            <Unicode>Both</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l3_w2">
          <Coords points="142,178 164,178 164,207 142,207"/>
          <TextEquiv conf="1.000">
            <Unicode>by</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l3_w3">
          <Coords points="172,177 206,177 206,201 172,201"/>
          <TextEquiv conf="1.000">
            <Unicode>left</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l3_w4">
          <Coords points="223,177 297,177 297,204 223,204"/>
          <TextEquiv conf="1.000">
            <Unicode>garden;</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l3_w5">
          <Coords points="307,174 367,174 367,195 307,195"/>
          <TextEquiv conf="1.000">
            <Unicode>wheat</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l3_w6">
          <Coords points="382,174 432,174 432,195 382,195"/>
          <TextEquiv conf="0.970">
            <Unicode>1120</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l3_w7">
          <Coords points="450,174 523,174 523,200 450,200"/>
          <TextEquiv conf="0.999">
            <Unicode>journey</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l3_w8">
          <Coords points="532,170 553,170 553,200 532,200"/>
          <TextEquiv conf="1.000">
            <Unicode>by</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l3_w9">
          <Coords points="566,167 624,167 624,195 566,195"/>
          <TextEquiv conf="0.997">
            <Unicode>bring;</Unicode>
          </TextEquiv>
        </Word>
        <TextEquiv conf="0.966">
          <Unicode>Both by left garden; wheat 1120 journey by bring;</Unicode>
        </TextEquiv>
      </TextLine>
      <TextLine id="l4">
        <Coords points="75,224 117,223 159,222 201,222 243,221 285,220 327,218 369,217 412,216 454,217 496,216 538,215 580,212 622,211 664,210 706,210 706,243 664,243 622,243 580,244 538,245 496,246 454,247 412,248 369,249 327,250 285,251 243,252 201,252 159,252 117,253 75,254"/>
        <Baseline points="80,245 257,243 613,235 701,234"/>
        <Word id="l4_w1">
          <Coords points="78,233 93,233 93,245 78,245"/>
          <TextEquiv conf="1.000">
            <Unicode>a</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l4_w2">
          <Coords points="106,225 137,225 137,248 106,248"/>
          <TextEquiv conf="0.997">
            <Unicode>old,</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l4_w3">
          <Coords points="145,230 179,230 179,244 145,244"/>
          <TextEquiv conf="1.000">
            <Unicode>our</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l4_w4">
          <Coords points="187,225 237,225 237,245 187,245"/>
          <TextEquiv conf="0.979">
            <Unicode>1081</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l4_w5">
          <Coords points="249,223 302,223 302,244 249,244"/>
          <TextEquiv conf="0.999">
            <Unicode>think</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l4_w6">
          <Coords points="310,220 343,220 343,243 310,243"/>
          <TextEquiv conf="1.000">
            <Unicode>she</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l4_w7">
          <Coords points="358,225 374,225 374,240 358,240"/>
          <TextEquiv conf="1.000">
            <Unicode>in</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l4_w8">
          <Coords points="386,219 408,219 408,240 386,240"/>
          <TextEquiv conf="1.000">
            <Unicode>be</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l4_w9">
          <Coords points="423,220 481,220 481,242 423,242"/>
          <TextEquiv conf="1.000">
            <Unicode>found</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l4_w10">
          <Coords points="496,218 545,218 545,239 496,239"/>
          <TextEquiv conf="0.998">
            <Unicode>Wool</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l4_w11">
          <Coords points="562,216 583,216 583,239 562,239"/>
          <TextEquiv conf="1.000">
            <Unicode>of</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l4_w12">
          <Coords points="604,214 655,214 655,238 604,238"/>
          <TextEquiv conf="0.998">
            <Unicode>linen,</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l4_w13">
          <Coords points="670,211 703,211 703,237 670,237"/>
          <TextEquiv conf="0.989">
            <Unicode>You</Unicode>
          </TextEquiv>
        </Word>
        <TextEquiv conf="0.960">
          <Unicode>a old, our 1081 think she in be found Wool of linen, You</Unicode>
        </TextEquiv>
      </TextLine>
      <TextLine id="l5">
        <Coords points="71,270 113,269 154,267 196,266 237,265 279,266 320,265 361,264 403,263 444,261 486,260 527,263 569,261 610,261 610,291 569,292 527,293 486,293 444,294 403,294 361,295 320,296 279,296 237,298 196,298 154,298 113,299 71,300"/>
        <Baseline points="77,291 165,289 253,288 606,283"/>
        <Word id="l5_w1">
          <Coords points="76,273 134,273 134,292 76,292"/>
          <TextEquiv conf="0.999">
            <Unicode>under.</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l5_w2">
          <Coords points="146,267 204,267 204,290 146,290"/>
          <TextEquiv conf="1.000">
            <Unicode>which</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l5_w3">
          <Coords points="218,274 272,274 272,296 218,296"/>
          <TextEquiv conf="0.995">
            <Unicode>again</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l5_w4">
          <Coords points="284,268 319,268 319,291 284,291"/>
          <TextEquiv conf="0.999">
            <Unicode>left</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l5_w5">
          <Coords points="327,267 361,267 361,292 327,292"/>
          <TextEquiv conf="0.997">
            <Unicode>will,</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l5_w6">
          <Coords points="368,265 389,265 389,287 368,287"/>
          <TextEquiv conf="1.000">
            <Unicode>be</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l5_w7">
          <Coords points="403,263 433,263 433,289 403,289"/>
          <TextEquiv conf="1.000">
            <Unicode>for</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l5_w8">
          <Coords points="446,263 498,263 498,290 446,290"/>
          <TextEquiv conf="0.928">
            <Unicode>Dear,</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l5_w9">
          <Coords points="516,272 549,272 549,289 516,289"/>
          <TextEquiv conf="0.999">
            <Unicode>you</Unicode>
          </TextEquiv>
        </Word>
        <Word id="l5_w10">
          <Coords points="562,262 604,262 604,284 562,284"/>
          <TextEquiv conf="1.000">
            <Unicode>with</Unicode>
          </TextEquiv>
        </Word>
        <TextEquiv conf="0.918">
          <Unicode>under. which again left will, be for Dear, you with</Unicode>
        </TextEquiv>
      </TextLine>
    </TextRegion>
  </Page>
</PcGts>
