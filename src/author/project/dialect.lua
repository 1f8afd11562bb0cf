-- A plugin for the Lua Language Server. It shows the server plain Lua in place of
-- the console's short forms, so that they raise no warning. Your files do not change.

-- The text with its comments blanked and its strings hidden, at the same length.
local function mask(text)
 local parts,at={},1
 while true do
  local from=text:find("[-/\"'[]",at)
  if not from then break end
  local first=text:sub(from,from)
  local level=text:match("^%-%-%[(=*)%[",from) or text:match("^%[(=*)%[",from)
  local to
  if level then
   to=select(2,text:find("]"..level.."]",from,true)) or #text
  elseif text:find("^%-%-",from) or text:find("^//",from) then
   to=(text:find("\n",from,true) or #text+1)-1
  elseif first=="\"" or first=="'" then
   to=from
   repeat
    to=text:find("[\\\n"..first.."]",to+1) or #text
    local escape=text:sub(to,to)=="\\" and to<#text
    if escape then to=to+1 end
   until not escape
  end
  parts[#parts+1]=text:sub(at,to and from-1 or from)
  if to then
   parts[#parts+1]=(first:find("[-/]") and " " or "'"):rep(to-from+1)
  end
  at=(to or from)+1
 end
 return table.concat(parts)..text:sub(at).."\n"
end

local depths={
 ["("]=1,["["]=1,["{"]=1,["function"]=1,["do"]=1,["then"]=1,
 [")"]=-1,["]"]=-1,["}"]=-1,["end"]=-1,["elseif"]=-1
}

-- The last character of a short form: it ends with its line, or with the block around it.
local function short_end(code,at)
 local depth,last=0,at-1
 while at<=#code do
  local word=code:match("^[%w_]+",at) or code:sub(at,at)
  depth=depth+(depths[word] or 0)
  if depth<0 or depth==0 and word=="\n" then break end
  at=at+#word
  if word:find("%S") then last=at-1 end
 end
 return last
end

-- Operators, each with a plain one that takes the same operands.
local operators={
 [">><"]="*",["<<>"]="*",[">>>"]="*",["%^%^"]="*",["\\"]="/",["%.%.%f[=]"]="|",["[@$]"]="-"
}

local follows_condition={["then"]=true,["do"]=true,["and"]=true,["or"]=true}

function OnSetText(_,text)
 local edits={}
 local function edit(at)
  edits[at]=edits[at] or {start=at,finish=at,text=text:sub(at,at)}
  return edits[at]
 end
 local function append(at,suffix)
  edit(at).text=edit(at).text..suffix
 end

 local code=mask(text):gsub("()(#include[ \t][^\n]*)",function(at,line)
  edit(at).text="--"
  return (" "):rep(#line)
 end)
 for pattern,plain in pairs(operators) do
  for at,after in code:gmatch("()"..pattern.."()") do
   edits[at]={start=at,finish=after-1,text=plain}
  end
 end
 for at in code:gmatch("[=(,] *()%%") do
  edit(at).text="-"
 end
 for at in code:gmatch("%f[%w_]0()b[01.]") do
  edit(at).text="x"
 end
 for at in code:gmatch("()%?") do
  edit(at).text=" print("
  append(short_end(code,at+1),")")
 end
 for keyword,opener in pairs{["if"]=" then ",["while"]=" do "} do
  for after in code:gmatch("%f[%w_]"..keyword.." *%b()()") do
   local word=code:match("^[ \t]*([%a_?\128-\255][%w_]*)",after)
   if word and not follows_condition[word] then
    append(after-1,opener)
    append(short_end(code,after)," end")
   end
  end
 end

 local diffs={}
 for _,diff in pairs(edits) do
  diffs[#diffs+1]=diff
 end
 return diffs
end
