<?xml version="1.0" encoding="UTF-8"?>
<Datasets xmlns="http://rs.tdwg.org/UBIF/2006/">
<Dataset xml:lang="en">
  <Representation><Label>Park trees</Label><Label xml:lang="de">Parkbäume</Label></Representation>
  <RevisionData><Creators><Agent ref="a1"/></Creators></RevisionData>
  <IPRStatements><IPRStatement role="Copyright"><Label>CC0</Label></IPRStatement></IPRStatements>
  <TaxonNames><TaxonName id="t1"><Representation><Label>Pine</Label></Representation></TaxonName></TaxonNames>
  <DescriptiveConcepts><DescriptiveConcept id="dc1">
    <ConceptStates>
      <StateDefinition id="smooth"><Representation><Label>smooth</Label></Representation></StateDefinition>
      <StateDefinition id="rough"><Representation><Label>rough</Label></Representation></StateDefinition>
    </ConceptStates>
    <Modifiers><Modifier id="rarely">
      <ModifierClass>Frequency</ModifierClass><ProportionRange lowerestimate="0" upperestimate="0.5"/>
    </Modifier></Modifiers>
  </DescriptiveConcept></DescriptiveConcepts>
  <Characters>
    <CategoricalCharacter id="c1">
      <Representation><Label>Leaves</Label><Label xml:lang="de">Blätter</Label></Representation>
      <States>
        <StateDefinition id="s1"><Representation><Label>needles</Label><MediaObject ref="m1"/></Representation></StateDefinition>
        <StateDefinition id="s2"><Representation><Label>broad</Label><Detail>Over &lt;b&gt;1 cm&lt;/b&gt; wide</Detail><MediaObject ref="m2"/></Representation></StateDefinition>
      </States>
    </CategoricalCharacter>
    <CategoricalCharacter id="c2">
      <Representation><Label>Leaf edge</Label></Representation>
      <States>
        <StateDefinition id="s3"><Representation><Label>lobed</Label></Representation></StateDefinition>
        <StateDefinition id="s4"><Representation><Label>wavy</Label></Representation></StateDefinition>
      </States>
    </CategoricalCharacter>
    <CategoricalCharacter id="c3">
      <Representation><Label>Bark</Label></Representation>
      <States><StateReference ref="smooth"/><StateReference ref="rough"/></States>
    </CategoricalCharacter>
    <QuantitativeCharacter id="c4">
      <Representation><Label>Leaf length</Label></Representation>
      <MeasurementUnit><Label role="Abbrev">m</Label></MeasurementUnit>
      <Default><MeasurementUnitPrefix>milli</MeasurementUnitPrefix></Default>
    </QuantitativeCharacter>
    <TextCharacter id="c5"><Representation><Label>Latin name</Label></Representation></TextCharacter>
  </Characters>
  <CharacterTrees><CharacterTree id="ct1"><Nodes>
    <Node id="n1"><DependencyRules><InapplicableIf><State ref="s1"/></InapplicableIf></DependencyRules></Node>
    <CharNode><Parent ref="n1"/><Character ref="c2"/></CharNode>
  </Nodes></CharacterTree></CharacterTrees>
  <CodedDescriptions>
    <CodedDescription id="d1">
      <Scope><TaxonName ref="t1"/></Scope>
      <SummaryData>
        <Categorical ref="c1"><State ref="s1"/></Categorical>
        <Categorical ref="c2"><Status code="NotApplicable"/></Categorical>
        <Categorical ref="c3"><State ref="rough"/></Categorical>
        <Quantitative ref="c4"><Measure type="Mean" value="50"/><Measure type="SD" value="5"/></Quantitative>
      </SummaryData>
    </CodedDescription>
    <CodedDescription id="d2">
      <Representation><Label>&lt;i&gt;Oak&lt;/i&gt;</Label><Detail>Lives long.</Detail><MediaObject ref="m3"/><MediaObject ref="m4"/></Representation>
      <SummaryData>
        <Categorical ref="c1"><State ref="s2"/></Categorical>
        <Categorical ref="c2"><Note>Deeply.</Note><State ref="s3"/></Categorical>
        <Categorical ref="c3"><State ref="rough"/><State ref="smooth"><Modifier ref="rarely"/></State></Categorical>
        <Quantitative ref="c4"><Measure type="Min" value="7"/><Measure type="UMethLower" value="8"/><Measure type="Max" value="14"/><MeasurementUnitPrefix>centi</MeasurementUnitPrefix></Quantitative>
        <TextChar ref="c5"><Content>Quercus robur</Content></TextChar>
      </SummaryData>
    </CodedDescription>
    <CodedDescription id="d3">
      <Representation><Label>Beech</Label></Representation>
      <SummaryData>
        <Categorical ref="c1"><State ref="s2"/></Categorical>
        <Categorical ref="c2"><State ref="s4"/></Categorical>
        <Categorical ref="c3"><State ref="smooth"/></Categorical>
        <Quantitative ref="c4"><Measure type="Max" value="100"/></Quantitative>
      </SummaryData>
    </CodedDescription>
  </CodedDescriptions>
  <Agents><Agent id="a1"><Representation><Label>The tree club</Label></Representation></Agent></Agents>
  <MediaObjects>
    <MediaObject id="m1"><Type>Image</Type><Source href="https://example.org/pine needles.jpg"/>
      <IPRStatements><IPRStatement role="Copyright"><Label>© The tree club</Label></IPRStatement></IPRStatements>
    </MediaObject>
    <MediaObject id="m2"><Type>Image</Type><Source href="https://example.org/broad.jpg"/></MediaObject>
    <MediaObject id="m3"><Type>Image</Type><Source href="https://example.org/oak.jpg"/></MediaObject>
    <MediaObject id="m4"><Type>Image</Type><Source href="images/acorn.jpg"/></MediaObject>
  </MediaObjects>
</Dataset>
</Datasets>
