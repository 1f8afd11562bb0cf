-- our house rules: the fire must be out by a deadline, and showers help a
-- crew that is too slow for any. a line is a crew (hotshots, smoke jumpers,
-- pilots), then deadline/showers for easy, normal and hard.
-- tools/forest-fire/tune.lua works them out.

longest_deadline=15

local crews=split([[
400 15/0 14/0 13/0
310 11/0 10/0 12/0
301 11/0 10/0 11/0
220 13/0 14/0 6/1
211 12/0 13/0 15/0
202 10/0 11/0 12/0
130 8/1 7/1 8/1
121 7/1 6/1 7/1
112 7/1 6/1 6/1
103 12/0 12/0 14/0
040 11/1 11/1 15/1
031 9/1 9/1 10/1
022 8/1 8/1 9/1
013 8/1 6/1 6/1
004 14/0 14/0 14/0
500 11/0 9/0 10/0
410 8/0 7/0 9/0
401 8/0 7/0 8/0
320 8/0 8/0 12/0
311 8/0 8/0 11/0
302 8/0 7/0 9/0
230 11/0 11/0 7/1
221 10/0 10/0 6/1
212 9/0 8/0 14/0
203 8/0 6/0 8/0
140 8/1 7/1 11/1
131 14/0 7/1 9/1
122 13/0 13/0 7/1
113 10/0 10/0 6/1
104 8/0 6/0 10/0
050 11/1 12/1 6/2
041 9/1 9/1 5/2
032 8/1 7/1 10/1
023 7/1 7/1 8/1
014 12/0 12/0 6/1
005 8/0 6/0 10/0
600 9/0 8/0 9/0
510 6/0 7/0 8/0
501 6/0 6/0 7/0
420 6/0 7/0 9/0
411 6/0 6/0 8/0
402 6/0 6/0 7/0
330 7/0 8/0 13/0
321 7/0 7/0 11/0
312 6/0 6/0 9/0
303 5/0 6/0 6/0
240 8/0 12/0 9/1
231 8/0 10/0 8/1
222 7/0 8/0 14/0
213 6/0 7/0 10/0
204 5/0 6/0 6/0
150 13/0 8/1 15/1
141 10/0 7/1 11/1
132 9/0 13/0 9/1
123 8/0 10/0 7/1
114 6/0 8/0 12/0
105 4/0 6/0 6/0
060 9/1 15/1 8/2
051 8/1 11/1 7/2
042 15/0 8/1 15/1
033 10/0 7/1 10/1
024 8/0 12/0 8/1
015 6/0 8/0 12/0
006 4/0 6/0 6/0]],"\n")

function house_rules(roles,difficulty)
 local crew=count(roles,hotshot)..count(roles,jumper)..count(roles,pilot)
 for entry in all(crews) do
  local fields=split(entry," ",false)
  if (fields[1]==crew) return unpack(split(fields[difficulty+1],"/"))
 end
end
