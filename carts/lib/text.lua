-- text: measuring, centring, outlining and wrapping printed words.

-- the width in pixels of the longest line of s. print knows about wide
-- glyphs and control codes, so we ask it, far above the screen.
function text_width(s)
 return print(s,0,-9999)
end

-- prints one line with its middle at x, or at the middle of the screen.
function print_centred(s,y,colour,x)
 print(s,(x or 64)-text_width(s)\2,y,colour)
end

-- prints s inside a one-pixel outline, black unless you say otherwise.
function print_outlined(s,x,y,colour,outline)
 for dx=-1,1 do
  for dy=-1,1 do
   print(s,x+dx,y+dy,outline or 0)
  end
 end
 print(s,x,y,colour)
end

-- both at once: a heading that reads over any picture.
function print_heading(s,y,colour,outline,x)
 print_outlined(s,(x or 64)-text_width(s)\2,y,colour,outline)
end

-- breaks s at spaces and newlines into a list of lines that are at most
-- width pixels wide. a word wider than that gets a line to itself.
-- measure, if given, stands in for text_width.
function wrap(s,width,measure)
 measure=measure or text_width
 local lines={}
 for paragraph in all(split(s,"\n",false)) do
  local row,used=nil,0
  for word in all(split(paragraph," ",false)) do
   local size=measure(word)
   if row and used+4+size<=width then
    row..=" "..word
    used+=4+size
   else
    if (row) add(lines,row)
    row,used=word,size
   end
  end
  add(lines,row or "")
 end
 return lines
end

-- prints s wrapped to width, 7 pixels a line. returns the y below it.
function print_wrapped(s,x,y,width,colour)
 for row in all(wrap(s,width)) do
  print(row,x,y,colour)
  y+=7
 end
 return y
end
