//! How people say the commonest keys. Any other key is worded by rule.

use crate::text::WordSet;

/// Nouns whose verb is found by dropping the last two letters.
static AGENTS: WordSet = WordSet::new(
    "director producer publisher developer manufacturer operator creator composer founder discoverer designer editor \
     manager performer inventor painter illustrator translator distributor sponsor supplier organiser organizer issuer \
     narrator presenter acquirer supervisor",
);

/// Keys, then wordings. `S` is the subject and `V` the value.
const RELATIONS: [(&str, &str); 40] = [
    ("birth place|birthplace|place of birth|born in|birth year|year of birth|born", "S was born in V"),
    ("birth date|birthdate|date of birth|birthday|dob|born on", "S was born on V"),
    ("death place|place of death|death year|year of death|died|died in", "S died in V"),
    ("death date|date of death|died on", "S died on V"),
    ("age", "S is V years old"),
    ("nationality|citizenship", "S is from V|S is V"),
    ("occupation|profession|job|job title|role|position", "S is a V|S worked as a V"),
    ("office|post", "S served as V|S was a member of V"),
    ("employer|company|works for|workplace|affiliation|organisation|organization", "S works for V|S worked at V"),
    ("alma mater|education|educated at|university|college|school", "S studied at V|S graduated from V"),
    ("residence|lives in|home", "S lives in V"),
    ("spouse|wife|husband|married to", "S married V|V married S"),
    ("sibling|siblings", "V is a sibling of S|S and V are siblings"),
    ("child|children", "V is a child of S|S is a parent of V"),
    ("father|mother|parent|parents", "S is a child of V"),
    ("party|political party", "S is a member of V|S is a V politician"),
    ("team|club|former team", "S played for V|S is at V"),
    ("member of|membership|band", "S was a member of V|S was in V"),
    ("award|awards|prize|honours|honors", "S received V|S won V"),
    ("conflict|war|battle|battles", "S took part in V|S fought in V"),
    ("location|located in|place|city|town|state|province|county|district|address", "S is in V|S is located in V"),
    ("country|region", "S is in V|S is from V"),
    ("origin|country of origin", "S comes from V"),
    ("headquarters|headquarter|hq|head office|based in", "S is based in V"),
    ("founded|founding date|founding year|foundation date|established|inception", "S was founded in V|S began in V"),
    ("dissolved|dissolution date|closed", "S ended in V|S was dissolved in V"),
    (
        "release date|release year|released|publication date|publication year|published",
        "S was released in V|S came out in V|S is from V",
    ),
    ("owner|owned by", "S is owned by V|S belongs to V"),
    ("parent company|parent organization|parent organisation", "S is part of V|S is owned by V"),
    ("leader|leader name|head", "V is a leader of S|S is led by V"),
    ("author|writer|screenwriter|written by", "S was written by V|S is by V"),
    ("artist|singer|performer", "S is by V"),
    ("cast|cast member|starring|actor|actors", "V appears in S|S stars V"),
    ("builder|maker|built by", "S was built by V|S was made by V"),
    ("record label|label", "S was released by V|S is signed to V"),
    ("successor|followed by", "S was succeeded by V|V came after S"),
    ("predecessor|preceded by", "S was preceded by V|V came before S"),
    ("ingredient|ingredients|main ingredient|main ingredients|material|materials", "S contains V"),
    ("alias|aliases|alternative name|alternative names|nickname|also known as", "S is also known as V"),
    ("price|cost", "S costs V"),
];

/// The wordings of a key given as folded words.
pub(super) fn wordings(key: &str) -> impl Iterator<Item = &'static str> {
    let relation = RELATIONS.iter().find(|(keys, _)| keys.split('|').any(|known| known == key));
    relation.into_iter().flat_map(|(_, wordings)| wordings.split('|'))
}

/// Whether the word names the doer of a regular verb.
pub(super) fn is_agent(word: &str) -> bool {
    AGENTS.contains(word)
}
