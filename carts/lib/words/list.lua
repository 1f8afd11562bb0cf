-- list: every word, as its first parts and its last parts. the true part
-- leads each list, and the wrong ones follow, hardest last.
-- say-what's tests try every pairing for rude words and second answers.

word_parts={
 bat="b s m d+at en ig it",
 bed="b r s l+ed us ig ad",
 bee="b s m d+ee ox at ay",
 bell="b s w t+ell ag ook all",
 boat="b g m d+oat ell ack eat",
 book="b l h t+ook ed ig ack",
 box="b m s f+ox an un ix",
 bus="b m t d+us ox ag un",
 cake="c l m t+ake ow old ape",
 car="c j f t+ar ub ow an",
 cat="c m s h+at up ab ot",
 cheese="ch b th sh+eese in op air",
 clock="cl s r bl+ock ap ub ick",
 crab="cr c l gr+ab ow y ib",
 crown="cr t d cl+own ab op owd",
 cup="c p s h+up at ar ap",
 dog="d l f b+og en ash ig",
 drum="dr h m pl+um ip ess op",
 duck="d l t b+uck ot ig eck",
 fish="f d w m+ish an ox ast",
 fox="f m b v+ox an un ix",
 frog="fr d l h+og ee esh ill",
 ghost="gh m p l+ost ing ate ast",
 goat="g b m c+oat ap ame ate",
 hat="h m s r+at en op ut",
 house="h m l bl+ouse at en orse",
 key="k m h t+ey ap ing ept",
 kite="k b s wh+ite ing id ick",
 lamp="l c r st+amp og ip and",
 moon="m s n sp+oon ap ilk eat",
 pig="p w d b+ig en ot eg",
 plane="pl c m cr+ane ay ug ate",
 shell="sh b t ch+ell op ark eep",
 snail="sn t p m+ail ow ap ore",
 snake="sn m l sh+ake ow ip ack",
 sock="s r l d+ock un ad ack",
 star="st c j sp+ar op ep ir",
 sun="s r b f+un ip ad and",
 train="tr r m br+ain ee ip ay",
 tree="tr b s thr+ee ap ip ay",
 truck="tr d l st+uck ee ap ack",
 whale="wh s m sc+ale en ip ite",
}

-- a word's parts for one side: 1 is the left, 2 the right.
function parts_of(word,side)
 return split(split(word_parts[word],"+")[side]," ")
end
