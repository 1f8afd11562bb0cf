-- letters: big print for early readers. the console's own font is 3 pixels
-- wide, too narrow to tell m from n or o from d, so we bring another.

-- a letter, then its five rows of bits as 0-9 and a-v, lowest bit leftmost.
local glyphs=split"a25755,b35353,c61116,d35553,e71317,f71311,ge1d96,h55755,i72227,j44452,k95359,l11117,mhrlhh,n9bd99,o69996,p35311,q6995a,r35355,s61243,t72222,u55557,vhhaa4,whhlrh,x55255,y55222,z74217,!22202,?34202"

-- a letter's width and height, and the flag that lets each adjust its width.
poke(0x5600,4,4,6,0,0,1)
for glyph in all(glyphs) do
 local code,columns=ord(glyph),0
 for row=0,4 do
  local bits=digit(ord(glyph,row+2))
  poke(0x5600+code*8+row,bits)
  columns|=bits
 end
 local extra,address=min(columns\8,2),0x5600+code\2
 poke(address,@address|extra<<code%2*4)
end

local big="\014\^w\^t"

-- half the width of s, which is what centring needs.
function half_width(s)
 return text_width(big..s)/2
end

function print_big(s,x,y,colour)
 print(big..s,x-half_width(s)+1,y-5,colour)
end
