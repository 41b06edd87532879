<?xml version='1.0' encoding='UTF-8'?>
<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15">
  <Metadata>
    <Creator>htrkit</Creator>
    <Created>2027-01-04T17:30:37+00:00</Created>
    <LastChange>2027-01-04T17:30:37+00:00</LastChange>
  </Metadata>
  <Page imageFilename="page.jpg" imageWidth="330" imageHeight="130">
    <Border>
      <Coords points="0,0 329,0 329,129 0,129"/>
    </Border>
    <ReadingOrder>
      <OrderedGroup id="order">
        <RegionRefIndexed index="0" regionRef="r1"/>
      </OrderedGroup>
    </ReadingOrder>
    <TextRegion id="r1">
      <Coords points="0,16 258,18 291,19 323,21 329,93 329,117 300,117 131,114 30,112 0,111"/>
      <TextLine id="l1">
        <Coords points="0,16 29,17 62,17 95,18 127,17 160,18 193,18 225,18 258,18 291,19 323,21 323,45 291,44 258,43 225,42 193,42 160,41 127,41 95,41 62,41 29,40 0,39"/>
        <Baseline points="0,33 64,34 192,35 320,38"/>
        <Word id="l1_w1">
          <Coords points="0,16 20,16 20,38 0,38"/>
        </Word>
        <Word id="l1_w2">
          <Coords points="17,15 46,15 46,39 17,39"/>
        </Word>
        <Word id="l1_w3">
          <Coords points="47,14 78,14 78,40 47,40"/>
        </Word>
        <Word id="l1_w4">
          <Coords points="77,19 105,19 105,39 77,39"/>
        </Word>
        <Word id="l1_w5">
          <Coords points="100,16 129,16 129,40 100,40"/>
        </Word>
        <Word id="l1_w6">
          <Coords points="130,14 160,14 160,39 130,39"/>
        </Word>
        <Word id="l1_w7">
          <Coords points="155,15 184,15 184,42 155,42"/>
        </Word>
        <Word id="l1_w8">
          <Coords points="184,14 214,14 214,42 184,42"/>
        </Word>
        <Word id="l1_w9">
          <Coords points="216,20 247,20 247,42 216,42"/>
        </Word>
        <Word id="l1_w10">
          <Coords points="242,19 269,19 269,43 242,43"/>
        </Word>
        <Word id="l1_w11">
          <Coords points="264,15 294,15 294,42 264,42"/>
        </Word>
        <Word id="l1_w12">
          <Coords points="295,19 326,19 326,43 295,43"/>
        </Word>
      </TextLine>
      <TextLine id="l2">
        <Coords points="0,52 31,52 65,53 99,53 133,52 167,52 201,54 235,54 269,55 303,56 303,80 269,79 235,79 201,78 167,78 133,77 99,77 65,76 31,76 0,76"/>
        <Baseline points="0,70 120,70 300,73"/>
        <Word id="l2_w1">
          <Coords points="0,48 21,48 21,76 0,76"/>
        </Word>
        <Word id="l2_w2">
          <Coords points="20,54 51,54 51,76 20,76"/>
        </Word>
        <Word id="l2_w3">
          <Coords points="53,49 80,49 80,76 53,76"/>
        </Word>
        <Word id="l2_w4">
          <Coords points="77,49 108,49 108,77 77,77"/>
        </Word>
        <Word id="l2_w5">
          <Coords points="106,52 133,52 133,77 106,77"/>
        </Word>
        <Word id="l2_w6">
          <Coords points="130,48 160,48 160,77 130,77"/>
        </Word>
        <Word id="l2_w7">
          <Coords points="159,57 189,57 189,77 159,77"/>
        </Word>
        <Word id="l2_w8">
          <Coords points="188,51 215,51 215,76 188,76"/>
        </Word>
        <Word id="l2_w9">
          <Coords points="216,51 247,51 247,78 216,78"/>
        </Word>
        <Word id="l2_w10">
          <Coords points="246,53 277,53 277,77 246,77"/>
        </Word>
        <Word id="l2_w11">
          <Coords points="275,52 304,52 304,79 275,79"/>
        </Word>
      </TextLine>
      <TextLine id="l3">
        <Coords points="0,88 30,87 64,87 98,90 131,91 165,89 199,90 232,91 266,91 300,93 329,93 329,117 300,117 266,116 232,115 199,115 165,114 131,114 98,113 64,112 30,112 0,111"/>
        <Baseline points="0,105 329,111"/>
        <Word id="l3_w1">
          <Coords points="3,86 32,86 32,112 3,112"/>
        </Word>
        <Word id="l3_w2">
          <Coords points="34,83 65,83 65,112 34,112"/>
        </Word>
        <Word id="l3_w3">
          <Coords points="59,86 88,86 88,111 59,111"/>
        </Word>
        <Word id="l3_w4">
          <Coords points="82,86 113,86 113,114 82,114"/>
        </Word>
        <Word id="l3_w5">
          <Coords points="110,92 140,92 140,112 110,112"/>
        </Word>
        <Word id="l3_w6">
          <Coords points="143,87 171,87 171,112 143,112"/>
        </Word>
        <Word id="l3_w7">
          <Coords points="172,86 201,86 201,115 172,115"/>
        </Word>
        <Word id="l3_w8">
          <Coords points="201,90 229,90 229,114 201,114"/>
        </Word>
        <Word id="l3_w9">
          <Coords points="228,87 258,87 258,115 228,115"/>
        </Word>
        <Word id="l3_w10">
          <Coords points="253,95 284,95 284,115 253,115"/>
        </Word>
        <Word id="l3_w11">
          <Coords points="284,90 312,90 312,115 284,115"/>
        </Word>
        <Word id="l3_w12">
          <Coords points="308,90 329,90 329,116 308,116"/>
        </Word>
      </TextLine>
    </TextRegion>
  </Page>
</PcGts>
