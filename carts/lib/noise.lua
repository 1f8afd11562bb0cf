-- noise: smooth random hills, for land, clouds and skylines.
--
--  local hills=make_noise()
--  height=hills(x/16,y/16)             -- one hill every 16 cells or so
--  height=layer_noise(hills,x/16,y/16,3)  -- with smaller bumps on top

-- returns a function of x and y that glides between 0 and 1. it takes its
-- shape from rnd(), so srand() repeats it. the pattern tiles every 32.
function make_noise()
 local corners={}
 for i=0,1023 do corners[i]=rnd() end
 return function(x,y)
  local left,top,u,v=x&31,(y&31)<<5,x%1,y%1
  local right,bottom=(left+1)&31,(top+32)&1023
  -- easing in and out hides the creases between the corners.
  u*=u*(3-2*u)
  v*=v*(3-2*v)
  local a,b=corners[top+left],corners[bottom+left]
  a+=(corners[top+right]-a)*u
  b+=(corners[bottom+right]-b)*u
  return a+(b-a)*v
 end
end

-- adds up layers of a noise, each twice as fine and half as strong as the
-- last. the result is still between 0 and 1.
function layer_noise(noise,x,y,layers)
 local sum,total,strength=0,0,1
 for _=1,layers do
  sum+=noise(x,y)*strength
  total+=strength
  x,y,strength=x*2+7.3,y*2+3.7,strength/2
 end
 return sum/total
end
