"""A small file in the shape that Anathema saves."""

ILSE = """<?xml version="1.0" encoding="UTF-8"?>
<ExaltedCharacter>
  <Description><CharacterName><![CDATA[Ilse, of the Reeds]]></CharacterName>
    <Concept>A ferrywoman</Concept></Description>
  <Statistics experienced="true">
    <CharacterType>DragonBlooded</CharacterType>
    <CharacterConcept><Caste type="Water"/></CharacterConcept>
    <Essence creationValue="2" experiencedValue="3"/>
    <Willpower creationValue="6" experiencedValue="-1"/>
    <Virtues><Valor creationValue="3"/></Virtues>
    <Attributes><Physical><Dexterity creationValue="4"/></Physical></Attributes>
    <Abilities>
      <MartialArts creationValue="2"><Specialty creationValue="1" experiencedValue="2" name="on boats"/></MartialArts>
      <Sail creationValue="lots"/>
      <Craft>
        <subTrait creationValue="0"><traitName>Air</traitName></subTrait>
        <subTrait creationValue="3"><traitName>wood</traitName><Specialty creationValue="1" name="Oars"/></subTrait>
      </Craft>
    </Abilities>
    <Backgrounds>
      <Background creationValue="2">Artifact<Description>Jade Pole</Description></Background>
      <Background creationValue="1">OldDebts</Background>
    </Backgrounds>
    <Charms>
      <CharmGroup><Charm name="Dragon-Blooded.SongOfTheSlow-Water"/><Charm name="X.1stExcellency.Sail"/></CharmGroup>
      <Combos><Combo><Name>Crossing</Name><Charm name="X.NotLearned"/></Combo></Combos>
    </Charms>
    <AdditionalModels><Model templateId="VirtueFlaw">
      <Content><VirtueFlaw><Limit creationValue="0" experiencedValue="3"/></VirtueFlaw></Content>
    </Model></AdditionalModels>
  </Statistics>
</ExaltedCharacter>
"""
