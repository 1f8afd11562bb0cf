-- pictures: one for each word. the first letter is the colour of the card
-- behind it, and the rest is a drawing in the form that shapes.lua paints.

pictures={
 bee="c o761gg o7e2nf l61f7fd p14k0n4p oa3dtv p18fbebu8t r1gdjv oamdzr e1ui l11snvoxm l11rdr8 l11vdx9 d1r71 d1x81",
 bell="7 = d9h34 d0h31 d4hv5 oa95qk pa9cicis2s7m l943shs l918nhn = l73daci l92obpj",
 boat="7 l42i1io pag3gl3l p9k6klvl p8j0p2j4 p81oyosw6w l725quq oc0ucz ocbuoz ocnuzz",
 bus="c pa0826t6v8vhzjzr0r r7296f r799df r7g9kf r7o9tg d44e2 d8be2 d3ie2 l110jmj l920mym r8yjzl d17s6 d1rs6 d67s2 d6rs2",
 cake="c = o70tzz r44hiu o44rvx lf25qhs oe4cvl de6k3 decm3 dehm3 r797af r7h6ig oa82b6 oag0j5 d8di1",
 car="7 p86hb8n8sh p80j3gugzjzq0q pc9gcagagg pcjamapgjg raxjzl l21hihp r7ejfj d18q6 d1rq6 d68q2 d6rq2",
 cheese="7 p91gydyt1w pa1gm4u7yd pa2ixfxs2v d98n4 d9jq3 d9rk4 d9gk2 o9i8ob d0yq3",
 clock="c = l53at6y da767 o834wx o767tu r1h8i9 r1hsit r17i8j d5bc1 d5bp1 = l13hbhinm",
 crab="f = l829m3m1q l829p4r3v l82br8u8x l83aj5c o802bd p0318168 o87gst l82ehec d7ec3 e1ec l12enhp",
 drum="7 o83owz r83fwt la24i8vdlixnlrvvi oc39wl of5auj = l4321db d4dc3",
 duck="7 pa0e9j3p oa2htx oaf3th rajeql o9raze e1o8 l929ncrirkn oc0vcz ocbvoz ocnvzz",
 fish="c p808bi0s3i p8dbg3p9 p8fqgwnr o978zs l73fbeifp l73malimq d7sf4 e1tf l11vmyl d7x42",
 frog="7 = o31lbw ob8frx oadmmw ob47vm dba77 d7a74 e1a7 lb4aobw l331x7x lb39yey l129gdihi de7e1",
 goat="b r74n6x r68naw r6hnjw r7lnnx r54x6y r5lxny l733h1d o72for p7hhl8scom l93r7q3n0 l44o7m3i1e4 p7l7r6zdxhnf p6thxhup o6f8mb e1ra deye1",
 key="7 l96cixi r9ojqq r9vjyr o909gq oa1afo la3ehxh o05ebl",
 kite="c l71enbt6t1y p8n0a9lb pan0ydlb pba9lbfp p2ydlbfp l71n0fp l71a9yd p88qewer8w pa1t6z7v0y",
 lamp="1 r6ggjm o8bkox r8awpz le2eoes pab1o1vh4h l935huh l72d4ad l61qjqo daqp1",
 moon="1 oa31yy o0e0zr e19h l92apdsht d7o72 d7wf1 d7lh1",
 pig="b le24g1e1b3b3d oe2att re6p9x rekpnx r26x9x r2kxnx oeg7zp peg5n8hd pez5s8yd pfh7k8ia pfy7v8xa l21gegjjn oflfvm r2nhok r2shtk e1ld e1ud",
 plane="c p6fgb5f5ng p807479g2i o71ezn r73fkk p8fkokdw8w p1tfxhth d1bh1 d1fh1 d1jh1 d1nh1 p83j8j3n0n",
 star="1 = pah1dc0dal6yhriri1 e1eh l11flhm debk1",
 sun="c = p9h0d9i9i0 p9hzdqiqiz p90h9d9m p955f88f p95ufr8k oa66tt e1df l42dlfnhn deaj2",
 truck="7 r305mn lb32eke p8obvbzjzror pcqdudxjqj r50opr raymzo d15s5 d1ds5 d1ts5 d65s2 d6ds2 d6ts2",
 whale="7 pc1a5daa8ganekew6r3h o1adzx pd095cb98gamfjfw6r3h odadzx o6gqxx odekxt e1rl l11rrvryp lc3nbn5k2g4 lc3n5q2u4 oc0vcz ocbwoz ocnvzz",
}
