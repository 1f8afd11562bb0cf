-- the whole conversation. a line is "who mood:words".
--
-- sam asks, and there is an answer for each self: was, am and will.
-- sam hears only the self who was picked; the other two are thoughts.

beats={
 {
  ask={"sam shock:jo? it is you. nineteen years! how ^are^ you?"},
  was={
   "was cross:oh, now you ask? i sat by that phone for a ^year^.",
   "am calm:it was a mobile. we took it everywhere.",
   "sam sad:ah. so we're doing this here, by the bins."
  },
  am={
   "am glad:fine! busy. good-busy. i'm having the ^gutters^ done.",
   "was shock:nineteen years to think of a line, and it's gutters.",
   "sam calm:well. they're important, gutters."
  },
  will={
   "will glad:my knees hurt, and i am ^so glad^ to see your face.",
   "am shock:we can't just say things like that.",
   "sam glad:oh. i had a whole defence ready. hello."
  }
 },
 {
  ask={"sam glad:you've changed your hair. do you still play? you were going to be ^famous^."},
  was={
   "was cross:i wrote eleven songs about you. in nine of them, you ^drown^.",
   "sam shock:and in the other two?",
   "was sad:you come back."
  },
  am={
   "am calm:the guitar's in the loft. i'm in ^insurance^. it's more creative than you'd think.",
   "sam calm:is it?",
   "am sad:no."
  },
  will={
   "will glad:i take it up again at sixty. i'm ^dreadful^. it's the best thing i ever do.",
   "sam calm:you've got your tenses in a knot.",
   "will glad:they do that."
  }
 },
 {
  ask={"sam calm:i got married. then, one tuesday, i got unmarried. i have a ^daughter^. she's nine."},
  was={
   "was sad:you said that you never wanted children. you meant ^with me^.",
   "sam sad:i was twenty-two. i was wrong about olives, too.",
   "will calm:take it, pet. that's a sorry."
  },
  am={
   "am glad:nine! that's a good... ^number^. have you got a picture?",
   "sam glad:four thousand. here. she's being a volcano.",
   "was sad:she's got the ears. i loved those ears."
  },
  will={
   "will calm:let her keep the ^snail^. it turns out to matter.",
   "sam shock:how on earth do you know about the snail?",
   "will glad:there's always a snail."
  }
 },
 {
  ask={"sam sad:it was this platform, wasn't it? i had two tickets to lisbon. you ^never came^."},
  was={
   "was sad:i came. i was behind ^that pillar^.",
   "was cross:i thought that if you loved me, you'd get off.",
   "sam sad:i thought that if you loved me, you'd get ^on^."
  },
  am={
   "am sad:i tell people that it was the traffic. there wasn't any traffic. i was ^frightened^.",
   "sam sad:i know. i checked the roadworks. i checked for years."
  },
  will={
   "will calm:two children, each waiting for the other to be ^brave^. i can't be cross with them.",
   "sam cross:i've been cross with them daily.",
   "will glad:yes. it's good exercise."
  }
 },
 {
  ask={"sam calm:i've still got your ^green jumper^. i've moved house with it five times."},
  was={
   "was shock:give it back. no, keep it. does it still ^smell^ of me?",
   "am sad:i would like to leave my own body.",
   "sam glad:it smells of five houses. and a bit of you."
  },
  am={
   "am shock:i blamed my sister for that. we didn't speak for a whole ^christmas^.",
   "sam shock:oh, no.",
   "am glad:it was a lovely christmas."
  },
  will={
   "will calm:you should wear it. things don't like being ^kept^.",
   "sam glad:look under the coat, jo. it's got a hole in it.",
   "will glad:so has everybody."
  }
 },
 {
  ask={"sam calm:can i ask you something? are you ^happy^?"},
  was={
   "was glad:i was. in your kitchen, with the ^toast^ on fire. nobody told me that that was it.",
   "sam glad:you were wearing the colander.",
   "was sad:it was a very good colander."
  },
  am={
   "am calm:on ^thursdays^, mostly. i swim. i have a friend who rings. i think it might count.",
   "sam glad:i think it counts.",
   "was shock:we can swim?"
  },
  will={
   "will calm:it comes and goes, like a ^cat^. i've learned to leave a window open.",
   "sam calm:doesn't the rain get in?",
   "will glad:oh, constantly."
  }
 },
 {
  ask={
   "sam cross:that's my train. nineteen years, and it picks today to be ^on time^.",
   "sam sad:i shall be thinking about $ all the way home. well, jo?"
  },
  was={"was sad:don't go. i never said it, so i'm saying it. ^don't go^."},
  am={"am calm:i don't know what comes next. i think i'd like to ^find out^."},
  will={"will glad:go on, love, you'll miss it. i wouldn't have missed ^you^ for the world."}
 }
}

-- a $ is filled in by whichever self answered this beat.
callback={beat=2,options={{"my nine drownings","insurance","your dreadful guitar"}}}

-- see ending_for() for which is which.
endings={
 {
  name="the same platform",
  "sam sad:you haven't changed at all. i used to think that i'd ^want^ that.",
  epilogue="the doors close. you are twenty-two, and it hurts exactly as much. you are a little ^proud^ of that."
 },
 {
  name="mind how you go",
  "sam calm:well. it was nice to catch up. we must do it ^properly^ some time.",
  epilogue="you both mean it, slightly. on the bus home, somebody younger thinks of the ^perfect^ thing to say."
 },
 {
  name="already goodbye",
  "sam sad:you're so kind. it's like being remembered. i'm ^still here^, you know.",
  epilogue="you forgave it all so early that you forgot to be there. it will make a ^lovely^ memory."
 },
 {
  name="the wrong train",stays=true,
  "sam cross:nineteen years late. you absolute...",
  "sam glad:all right. this time, i'm ^getting off^.",
  epilogue="it may be a terrible mistake. it is the first in years to have ^your name^ on it."
 },
 {
  name="ten phone calls",
  "sam glad:give me your hand. that's my number. it's only biro, so ^don't wash^.",
  epilogue="the rain takes the last digit. never mind. on thursday, you start at ^nought^."
 },
 {
  name="lisbon",
  "sam glad:nor i you. it rained in lisbon, you know. the ^whole time^.",
  epilogue="you wave until the train is small enough to carry. in the spring, you buy ^one ticket^."
 },
 {
  name="all of us",stays=true,
  "sam glad:there you are. ^all^ of you. i only ever got to meet the one.",
  "sam calm:there's another train in an hour.",
  epilogue="the cafe is shut, so you share a bench, the ^four^ of you. you take up surprisingly little room."
 }
}

-- spoken lists who answered each beat: 1 for was, 2 for am, 3 for will.
-- one self who does nearly all the talking gets ending 1, 2 or 3.
-- if everyone is heard twice, it is ending 7. otherwise, the last word
-- decides among 4, 5 and 6.
function ending_for(spoken)
 local fewest=#spoken
 for who=1,3 do
  if (count(spoken,who)>=5) return who
  fewest=min(fewest,count(spoken,who))
 end
 return fewest>=2 and 7 or 3+spoken[#spoken]
end
